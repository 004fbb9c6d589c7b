"""The entry point of both `manage.py` and the installed `lantern-auction` command."""

import os
import sys


def main() -> None:
    # Imported here: worker processes load this module, and have no use for Django.
    from django.conf import settings
    from django.core.management import execute_from_command_line

    from config.environment import BadSetting
    from config.event_loop import prefer_uvloop

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings)
    except BadSetting as error:
        sys.exit(str(error))
    prefer_uvloop()
    execute_from_command_line(sys.argv)
