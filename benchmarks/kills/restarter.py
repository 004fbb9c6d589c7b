"""Serves as `serve` does, but in a fork of a process that has the code loaded: a cheap restart.

It prints each server's process id, and starts the next when that has died and a line has been read.
"""

import gc
import os
import signal
import sys

import django
import uvloop
from django.conf import settings
from django.urls import reverse


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from twisted.internet import reactor

    from config import (
        asgi,  # noqa: F401
        server,
    )
    from lobby.agents import ladder
    from matches.game.strategies import STRATEGIES
    from matches.workers import sweeper

    reverse("health")  # loads every view
    # There is no other sweeper to listen for, and worker processes are slow to start.
    sweeper._another_sweeper_runs = lambda: False
    ladder.HOUSE_BOTS = [name for name in ladder.HOUSE_BOTS if not STRATEGIES[name].slow]
    gc.freeze()
    while sys.stdin.readline():
        if not (pid := os.fork()):
            # An inherited loop would share its kernel state with every server that was killed.
            reactor.__init__(uvloop.new_event_loop())  # type: ignore[misc]
            sweeper.restart_unswept_clocks()
            server.serve(settings.HOST, settings.PORT, lambda: None, sweeper.run)
            return
        print(pid, flush=True)
        ending = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if ending not in (0, -signal.SIGKILL):
            sys.exit(f"A server ended by itself, with the status {ending}.")


if __name__ == "__main__":
    main()
