"""The kill benchmark's count of zero means something only if it can count."""

import sqlite3
from contextlib import closing

from benchmarks.crowd.client import Site
from benchmarks.crowd.players import Crowd
from benchmarks.kills.audit import faults


def test_the_audit_counts_a_lost_bid_a_doubled_one_and_a_changed_result(new_server):
    server = new_server(DATABASE_URL="").start()
    site = Site(server.port)
    crowd = Crowd(site, thinks=0, reviews=False)
    crowd.play_seat(site.call("matches", {"bots": ["random"]}))

    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as database:
        assert (len(crowd.bids), any(faults(crowd, database, site).values())) == (11, False)
        database.executescript("""
            DELETE FROM matches_move WHERE round = 3;
            UPDATE matches_seat SET score = score + 1;
            INSERT INTO matches_event (match_id, seq, at, type, details)
            SELECT match_id, 99, at, type, details FROM matches_event
            WHERE type = 'bid_placed' LIMIT 1;
        """)
        found = {what: count for what, count in faults(crowd, database, site).items() if count}

    assert found == {"Bids lost": 1, "Bids doubled": 1, "Results lost": 1}
