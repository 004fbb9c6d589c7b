"""Comparing what the players were told with what is stored."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks.crowd.client import Site
from benchmarks.crowd.players import Crowd

MOVES = """
    SELECT m.code, s.number, v.round, v.card FROM matches_move v
    JOIN matches_seat s ON s.id = v.seat_id JOIN matches_match m ON m.id = s.match_id
    WHERE NOT v.auto
"""
SCORES = """
    SELECT m.code, s.score FROM matches_seat s JOIN matches_match m ON m.id = s.match_id
    WHERE m.status = 'finished' ORDER BY m.id, s.number
"""
BIDS_LOGGED_TWICE = """
    SELECT count(*) FROM (
        SELECT 1 FROM matches_event WHERE type = 'bid_placed'
        GROUP BY match_id, details ->> 'seat', details ->> 'round' HAVING count(*) > 1
    )
"""
HOSTED_MOVES = """
    SELECT count(*), total(v.auto) FROM matches_move v JOIN matches_seat s ON s.id = v.seat_id
    WHERE s.program_id IS NOT NULL
"""
# What each account's, agent's and strategy's rating has counted, less the results that it should.
RATED_SURPLUS = """
    SELECT r.matches - (
        SELECT count(*) FROM matches_seat s JOIN matches_match m ON m.id = s.match_id
        WHERE m.rated AND m.status = 'finished'
        AND (s.user_id = r.user_id OR s.agent_id = r.agent_id OR s.strategy = r.strategy)
    ) FROM lobby_rating r
"""


def faults(crowd: Crowd, database: sqlite3.Connection, site: Site) -> dict[str, int]:
    stored = Counter(database.execute(MOVES))
    # A bid that was acknowledged twice was asked for again, and so had been lost.
    acknowledged = Counter(bid[:4] for bid in crowd.bids)
    scores: dict[str, list[int]] = {}
    for code, score in database.execute(SCORES):
        scores.setdefault(code, []).append(score)
    surpluses = [surplus for (surplus,) in database.execute(RATED_SURPLUS)]
    tournaments = {code: site.call(f"tournaments/{code}") for code in crowd.tournaments}
    for state in tournaments.values():
        surpluses += _surpluses(state)
    unannounced = sum(
        len(crowd.tournaments[code] - {(each["round"], each["code"]) for each in state["tables"]})
        for code, state in tournaments.items()
    )
    return {
        "Bids lost": (acknowledged - stored).total(),
        "Bids doubled": database.execute(BIDS_LOGGED_TWICE).fetchone()[0],
        "Results lost": sum(scores.get(code) != told for code, told in crowd.results.items())
        - sum(surplus for surplus in surpluses if surplus < 0),
        "Results doubled": sum(surplus for surplus in surpluses if surplus > 0),
        "Hosted memories lost or doubled": int(database.execute(HOSTED_MOVES).fetchone()[1]),
        "Tournament tables lost": unannounced,
        "Tournament seats doubled": sum(map(_seated_twice, tournaments.values())),
    }


def _surpluses(tournament: Any) -> Iterator[int]:
    finished = [table for table in tournament["tables"] if table["status"] == "finished"]
    for row in tournament["standings"]:
        yield row["played"] - sum(row["entrant"] in table["entrants"] for table in finished)


def _seated_twice(tournament: Any) -> int:
    seats = [(t["round"], who) for t in tournament["tables"] for who in t["entrants"] if who]
    return len(seats) - len(set(seats))
