"""Serves as `serve` does, but in a fork of a process that has the code loaded: a cheap restart.

It prints each server's process id, and starts the next when that has died and a line has been read.
"""

import gc
import os
import sys
from datetime import timedelta

import django
from django.conf import settings
from django.urls import reverse

from config.event_loop import prefer_uvloop


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    prefer_uvloop()
    django.setup()
    from config import asgi  # noqa: F401
    from lobby import ladder
    from matches.game.strategies import STRATEGIES
    from matches.runtime import server
    from matches.workers import sweeper

    reverse("health")  # loads every view
    # There is no other sweeper to listen for, and worker processes are slow to start.
    sweeper.SILENCE = timedelta(0)
    ladder.HOUSE_BOTS = [name for name in ladder.HOUSE_BOTS if not STRATEGIES[name].slow]
    gc.freeze()
    while sys.stdin.readline():
        if not (pid := os.fork()):
            sweeper.restart_unswept_clocks()
            server.serve(settings.HOST, settings.PORT, lambda: None, sweeper.run)
            return
        print(pid, flush=True)
        os.waitpid(pid, 0)


if __name__ == "__main__":
    main()
