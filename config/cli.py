"""The entry point of both `manage.py` and the installed `lantern-auction` command."""

import os
import sys
from tempfile import TemporaryDirectory

from matches.runtime.terminal import print_anything

OFFLINE = {"balance_sim": "matches", "league": "config"}
"""Commands that need no settings, and so no data folder, each with its app."""
ASKING = {"help", "--help", "-h", "version", "--version"}


def main() -> None:
    print_anything()
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command in OFFLINE:
        _run_offline(command)
    elif command in ASKING or "--help" in sys.argv:
        with TemporaryDirectory() as scratch:
            os.environ["DATA_DIR"] = scratch
            _run()
    else:
        _run()


# Django is imported inside these, since worker processes load this module and have no use for it.


def _run_offline(command: str) -> None:
    from django.conf import settings
    from django.core.management import load_command_class

    settings.configure()
    load_command_class(OFFLINE[command], command).run_from_argv(sys.argv)


def _run() -> None:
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
