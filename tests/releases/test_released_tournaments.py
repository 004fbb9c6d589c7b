"""Two round robins of three, as 1.1.0 stored them. In each, the odd one out met the bot.

One is finished: Cy left a match before bidding, and Bo, who won it, was then removed. The other
is unlisted, in round 2, with a rated match in play: Flo lost to Eve, and was then removed.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.api import Api

DUMP = Path(__file__).parent / "tournaments" / "1.1.0.sql"
FINISHED, UNDER_WAY, FLOS_MATCH, IN_PLAY = "TDE2X", "TKHA4", "F8QMQ", "JZH33"


def test_a_finished_one_keeps_its_standings_and_another_is_counted_on_equal_terms(new_server):
    server = new_server(DATABASE_URL="")
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))

    api = Api(server.start().url)

    def standings(code):
        columns = "rank", "name", "points", "score", "played", "withdrawn"
        rows = api.get(f"/api/tournaments/{code}").ok()["standings"]
        return [tuple(row[column] for column in columns) for row in rows]

    assert standings(FINISHED) == [
        (1, "Bo", 1, 17, 1, True),
        (2, "Ada", 0.5, 15, 1, False),
        (3, "Cy", 0, 13, 1, True),
    ]
    assert all(part in api.get(f"/t/{FINISHED}").ok() for part in ("Podium", "What everybody"))
    assert standings(UNDER_WAY) == [(1, "Dee", 0, 0, 0, False), (1, "Eve", 0, 0, 0, False)]
    assert [seat["name"] for seat in api.state(FLOS_MATCH)["seats"]] == ["Eve", "Removed player"]
    assert not api.state(IN_PLAY)["rated"]
    assert IN_PLAY not in api.get("/watch/").ok()

    play = f"from tests.lobby.tournaments.support import play; play({IN_PLAY!r}, 9)"
    server.manage("shell", "--no-imports", "-c", play)

    assert [(row[1], row[2], row[4]) for row in standings(UNDER_WAY)] == [
        ("Dee", 1, 1),
        ("Eve", 0, 1),
    ]
    assert "Matches checked: 5. All agree" in server.manage("check_matches").stdout
    assert "Ratings corrected: 0. Seats corrected: 0." in server.manage("rebuild_ratings").stdout
