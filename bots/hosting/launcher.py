"""`lantern-interpreter`: shuts itself in, where the system can, and then becomes Monty's worker.

Monty gives its programs no way out. This is a second wall, in case one is ever found.
"""

import os
import signal
import sys
from contextlib import suppress
from importlib import metadata

from bots.confinement import CannotConfine, reach_of, system


def installed_script(package: str, name: str) -> str:
    scripts = (file for file in metadata.files(package) or () if file.parts[0] == "..")
    return os.path.normpath(next(file for file in scripts if file.stem == name).locate())


def command() -> str | None:
    """What to start in Monty's place, if this system can confine it."""
    with suppress(CannotConfine):
        system.gaps()
        return installed_script("lantern-auction", "lantern-interpreter")
    return None


def main() -> None:
    monty = installed_script("pydantic-monty-runtime", "monty")
    # systemd signals every process of a service, and a stop is no fault of a bot's.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    system.confine(reach_of(monty), None)
    os.execve(monty, [monty, *sys.argv[1:]], {})
