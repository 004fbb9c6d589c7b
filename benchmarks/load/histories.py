"""Long histories, made by copying the rows of one match that was really played."""

import sqlite3
from contextlib import closing
from pathlib import Path

from matches.codes import new_code

# Each copy's ids are the original's, plus a multiple of this.
STRIDE = 1_000_000
SEATS = "SELECT id FROM matches_seat WHERE match_id = :match"
COPIED = {
    "matches_match": ("id = :match", {"id": "id + shift", "code": "fresh"}),
    "matches_seat": (
        "match_id = :match",
        {"id": "id + shift", "match_id": "match_id + shift", "request_digest": "NULL"},
    ),
    "matches_move": (f"seat_id IN ({SEATS})", {"id": "NULL", "seat_id": "seat_id + shift"}),
    "matches_event": ("match_id = :match", {"id": "NULL", "match_id": "match_id + shift"}),
}


def multiply(data_dir: Path, code: str, total: int, *, days_ago: int = 0) -> None:
    with closing(sqlite3.connect(data_dir / "lantern.sqlite3", timeout=60)) as database, database:
        ids = dict(database.execute("SELECT code, id FROM matches_match"))
        highest = database.execute("SELECT max(id) FROM matches_seat").fetchone()[0]
        fresh = list({new_code() for _ in range(2 * total)} - ids.keys())[: total - 1]
        database.execute("CREATE TEMP TABLE copies (shift, fresh)")
        shifts = [(highest + STRIDE * number, each) for number, each in enumerate(fresh, 1)]
        database.executemany("INSERT INTO copies VALUES (?, ?)", shifts)
        for table, (condition, changed) in COPIED.items():
            changed = changed | {"ended_at": f"datetime(ended_at, '-{days_ago} days')"}
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, f'"{name}"') for name in names)
            database.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} "
                f"WHERE {condition}",
                {"match": ids[code]},
            )


def count(data_dir: Path, table: str) -> int:
    with closing(sqlite3.connect(data_dir / "lantern.sqlite3")) as database:
        return int(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
