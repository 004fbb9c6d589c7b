from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from config import server
from matches.management.base import DatabaseCommand
from matches.runtime import addresses
from matches.workers import sweeper


class Command(DatabaseCommand):
    help = "Migrate, then serve pages, API and sockets with the turn clock running."
    needs_migrated_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            address = server.check_address(settings.HOST, settings.PORT)
            call_command("migrate", interactive=False, verbosity=0)
            sweeper.restart_unswept_clocks()
            connection.close()
            server.serve(address, settings.PORT, on_ready=self._greet, beside=sweeper.run)
        except server.CannotListen as error:
            raise CommandError(error) from None
        self.stdout.write("Lantern Auction has stopped.")

    def _greet(self) -> None:
        url = addresses.own_url()
        self.stdout.write(f"Lantern Auction is open at {url} (Ctrl-C stops it).")
        if addresses.is_local(url) and settings.HOST not in addresses.EVERY_INTERFACE:
            self.stdout.write("Only this machine can reach it. HOST=0.0.0.0 lets your network in.")
        elif settings.HOST in addresses.EVERY_INTERFACE:
            self.stdout.write(f"On this machine it is also http://127.0.0.1:{settings.PORT}")
        if settings.LACKS_INTERPRETER:
            self.stdout.write(
                "The workshop's editor and hosted bots are off: pydantic-monty is not installed. "
                "Where it has no wheel, pip can build it with Rust."
            )
        self.stdout.flush()
