from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.executor import MigrationExecutor

from matches.runtime import postgres


class DatabaseCommand(BaseCommand):
    """A command that says in one line when the database cannot be used."""

    needs_migrated_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            _try_connecting()
            if self.needs_migrated_database and _has_migrations_to_run():
                raise CommandError("The database is not set up. Run `serve` or `migrate` first.")
            return super().execute(*args, **options)
        except (DatabaseError, InterfaceError) as error:
            cause = " ".join(str(error).split())
            where = "DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
            raise CommandError(f"The database at {where} cannot be used: {cause}") from error


def _try_connecting() -> None:
    """PostgreSQL's pool would retry, then report only that it had timed out."""
    if connection.vendor == "postgresql":
        postgres.connect().close()


def _has_migrations_to_run() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
