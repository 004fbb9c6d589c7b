"""Long histories, made faster than they could be played."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from lobby.models import User
from matches.game.rules import ROUNDS, shuffled_deck
from matches.models import Agent, Match, Seat

Sitter = User | Agent | str
"""A string names a house strategy."""


def store_results(tables: Sequence[Sequence[Sitter]]) -> None:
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


def _seat_for(sitter: Sitter) -> Seat:
    if isinstance(sitter, str):
        return Seat(kind=Seat.Kind.BOT, strategy=sitter, name=sitter)
    if isinstance(sitter, Agent):
        return Seat(kind=Seat.Kind.AGENT, agent=sitter, name=sitter.name)
    return Seat(kind=Seat.Kind.HUMAN, user=sitter, name=sitter.username)
