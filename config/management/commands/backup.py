import os
import shutil
import sqlite3
import subprocess
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config import backups
from matches.management.base import DatabaseCommand
from matches.runtime import postgres
from matches.runtime.database import IS_SQLITE


class Command(DatabaseCommand):
    help = "Take a consistent copy of the database. It is safe while serving."
    # A backup is most wanted just before an upgrade's migrations.
    needs_migrated_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", nargs="?", help="a new file, or a folder (DATA_DIR/backups)")
        parser.add_argument(
            "--keep",
            type=int,
            metavar="COUNT",
            help="then delete this server's earlier backups in that folder, until so many are left",
        )

    def handle(self, *args: Any, target: str | None, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError(f"--keep counts the new backup, so it takes 1 or more, not {keep}.")
        if keep and not is_folder(target):
            raise CommandError(f"--keep needs a folder. If {target} is to be one, end it with /.")
        if IS_SQLITE and not connection.introspection.table_names():
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Check DATA_DIR.")
        file = file_for(target)
        if file.exists():
            raise CommandError(f"{file} exists already, and was left alone.")
        try:
            _copy_database(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {error}") from None
        self.stdout.write(str(file))
        if is_folder(target):
            self._record(file)
        if keep:
            self._prune(file, keep)

    def _record(self, file: Path) -> None:
        try:
            backups.record(file)
        except OSError as error:
            # A backup to another disk is most wanted when this one is full.
            self.stderr.write(f"It could not be recorded, so --keep will never delete it: {error}")

    def _prune(self, newest: Path, keep: int) -> None:
        try:
            backups.prune(newest.parent, keep)
        except OSError as error:
            raise CommandError(f"The backup is made, but --keep failed: {error}") from None
        if others := backups.unrecorded(newest.parent):
            self.stderr.write(
                f"Files left alone, since this server has no record of making them: {len(others)}."
            )


def is_folder(target: str | None) -> bool:
    """A last slash means a folder, even one that is yet to be made."""
    return not target or Path(target).is_dir() or target.endswith(("/", os.sep))


def file_for(target: str | None) -> Path:
    path = Path(target or settings.DATA_DIR / "backups")
    if is_folder(target):
        return path / f"lantern-{timezone.now():%Y%m%d-%H%M%S}.{'sqlite3' if IS_SQLITE else 'dump'}"
    return path


def _copy_database(target: Path) -> None:
    """By way of a draft, so that a copy cut short never passes for a backup."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        (_copy_sqlite if IS_SQLITE else _dump_postgres)(draft)
        # It holds password hashes and sessions.
        draft.chmod(0o600)
        draft.rename(target)


def _copy_sqlite(draft: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)


def _dump_postgres(draft: Path) -> None:
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    if not shutil.which("pg_dump"):
        raise CommandError("PostgreSQL is backed up with pg_dump, which is not on the PATH.")
    if postgres.shares_sessions():
        raise CommandError(
            "DATABASE_URL leads to a pooler that shares its sessions, and pg_dump's settings would "
            "break the site. Give this command a DATABASE_URL that reaches PostgreSQL itself."
        )
    address: dict[str, Any] = conninfo_to_dict(os.environ["DATABASE_URL"].strip())
    # Any local user can read a command's arguments.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={draft}"]
    command.append(f"--dbname={make_conninfo(**address)}")
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(" ".join(done.stderr.split()))
