"""Long histories, made faster than they could be played."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import connection
from django.utils import timezone

from lobby.accounts.models import User
from matches.game.rules import ROUNDS, shuffled_deck
from matches.models import Agent, Match, Seat

EVENTS_A_MATCH = 49

TakenSeat = User | Agent | str
"""A string names a house strategy."""


def store_results(tables: Sequence[Sequence[TakenSeat]]) -> None:
    """Rated, finished matches with random scores and no moves. Their ratings await a rebuild."""
    first = Match.objects.count()
    rng = Random(first)
    deck = ",".join(map(str, shuffled_deck(rng)))
    now = timezone.now()
    matches, seats = [], []
    for index, sitters in enumerate(tables):
        at = now + timedelta(microseconds=index)
        match = Match(code=f"{first + index:05}", seat_count=len(sitters), turn_ms=45_000)
        match.status, match.round, match.deck, match.rated = "finished", ROUNDS, deck, True
        match.started_at = match.ended_at = at
        matches.append(match)
        scores = [rng.randint(-3, 18) for _ in sitters]
        for number, (sitter, score) in enumerate(zip(sitters, scores, strict=True)):
            seat = _seat_for(sitter)
            seat.match, seat.number, seat.score = match, number, score
            seat.place = 1 + sum(other > score for other in scores)
            seats.append(seat)
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)


def pad_with_moves_and_events() -> None:
    """Fill the two largest tables as play would, though with rows that tell no true story."""
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %s) "
    with connection.cursor() as cursor:
        cursor.execute(
            count + "INSERT INTO matches_move (seat_id, round, card, auto, version) "
            "SELECT s.id, i, i, 0, 0 FROM matches_seat s CROSS JOIN n WHERE s.place IS NOT NULL "
            "AND NOT EXISTS (SELECT 1 FROM matches_move WHERE seat_id = s.id)",
            [ROUNDS],
        )
        cursor.execute(
            count + "INSERT INTO matches_event (match_id, seq, at, type, details) "
            "SELECT m.id, i, m.ended_at, 'bid_placed', '{}' FROM matches_match m CROSS JOIN n "
            "WHERE NOT EXISTS (SELECT 1 FROM matches_event WHERE match_id = m.id)",
            [EVENTS_A_MATCH],
        )


def _seat_for(sitter: TakenSeat) -> Seat:
    if isinstance(sitter, str):
        return Seat(kind=Seat.Kind.BOT, strategy=sitter, name=sitter)
    if isinstance(sitter, Agent):
        return Seat(kind=Seat.Kind.AGENT, agent=sitter, name=sitter.name)
    return Seat(kind=Seat.Kind.HUMAN, user=sitter, name=sitter.username)
