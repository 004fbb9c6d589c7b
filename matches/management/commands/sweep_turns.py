import signal
import threading
from argparse import ArgumentParser
from typing import Any

from matches.management.base import DatabaseCommand
from matches.workers import house, steps, sweeper


class Command(DatabaseCommand):
    help = "Play a random card for every overdue seat. Any number of sweepers may run at once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="sweep once, then exit")

    def handle(self, *args: Any, once: bool, **options: Any) -> None:
        if once:
            self.stdout.write(f"Matches swept: {sweeper.sweep()}.")
            steps.run_due()
        else:
            stop = threading.Event()
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: stop.set())
            self.stdout.write("Sweeping turns (Ctrl-C stops it).")
            self.stdout.flush()
            sweeper.run(stop)
        house.wait_until_idle()
