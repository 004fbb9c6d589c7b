"""The entry point of both `manage.py` and the installed `lantern-auction` command."""

import os
import sys
from tempfile import TemporaryDirectory

OFFLINE = {"balance_sim", "league"}
"""Commands that need no settings, and so no data folder."""
ASKING = {"help", "--help", "-h", "version", "--version"}


# Imports are inside the functions, since worker processes load this module and need none of them.
def main() -> None:
    from bots.machine import print_anything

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


def _run_offline(command: str) -> None:
    from django.conf import settings
    from django.core.management import load_command_class

    settings.configure()
    load_command_class("config", command).run_from_argv(sys.argv)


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
