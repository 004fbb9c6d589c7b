import os
import sqlite3
import stat
from contextlib import closing

import pytest

from config import backends


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


@pytest.mark.parametrize("was_there", [False, True])
def test_the_database_and_its_journals_are_private_in_any_folder(tmp_path, monkeypatch, was_there):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    tmp_path.chmod(0o755)
    umask = os.umask(0o022)
    try:
        if not was_there:
            backends.database(tmp_path)
        with closing(sqlite3.connect(tmp_path / "lantern.sqlite3")) as database:
            database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE secrets (hash)")
            if was_there:
                backends.database(tmp_path)

            assert list(modes(tmp_path).values()) == [0o600] * 3
    finally:
        os.umask(umask)


def test_what_is_deleted_leaves_the_file_whatever_sqlite_defaults_to(tmp_path):
    file = tmp_path / "lantern.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executescript(backends.SQLITE_OPTIONS["init_command"])
        database.executescript("""
            CREATE TABLE people (name);
            INSERT INTO people VALUES ('Ada Lovelace'), ('Bea');
            DELETE FROM people WHERE name != 'Bea';
        """)

    assert b"Bea" in file.read_bytes()
    assert b"Lovelace" not in file.read_bytes()
