"""A player's own bids, read from their latest matches in a few queries."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet

from matches.game.rules import CARDS
from matches.models import Move, Seat
from matches.records.snapshot import Snapshot, game_after
from replay import analyst
from replay.models import Analysis
from replay.study.habits import Choice
from replay.study.playback import Playback
from replay.study.record import Record, record_of

WINDOW = 200
GRADED_WINDOW = 30
ANALYSED_AT_ONCE = 2
"""Few, so that somebody who opens a review does not wait behind a whole history."""


class GradedMatches(NamedTuple):
    records: dict[str, Record]
    """By the match's code, oldest first."""
    waiting: int
    """How many more have yet to be analysed."""


def choices_by_match(user_id: int) -> list[list[Choice]]:
    """For each of the latest `WINDOW` ended matches, oldest first."""
    return [_own_choices(*each) for each in _with_snapshots(list(_ended_seats(user_id)[:WINDOW]))]


def graded_matches(user_id: int) -> GradedMatches:
    """The latest two-seat matches. It asks for the newest of those that lack an analysis."""
    ended = _ended_seats(user_id).filter(match__round__gt=1)
    seats = list(ended.alias(size=Count("match__seats")).filter(size=2)[:GRADED_WINDOW])
    analyses = Analysis.objects.in_bulk([seat.match_id for seat in seats])
    records, waiting = {}, []
    for snapshot, seat in _with_snapshots(seats):
        analysis = analyses.get(seat.match_id)
        if analysis and (estimates := analysis.current):
            games = Playback(snapshot.state(None)).games
            record = record_of(games, estimates, seat.number, seat.bot_from_round)
            records[snapshot.match.code] = record
        else:
            waiting.append(snapshot)
    for snapshot in reversed(waiting[-ANALYSED_AT_ONCE:]):
        analyst.estimates_for(snapshot)
    return GradedMatches(records, len(waiting))


def _ended_seats(user_id: int) -> QuerySet[Seat]:
    ended = Seat.objects.filter(user=user_id, match__ended_at__isnull=False, match__round__gt=0)
    return ended.select_related("match").order_by("-match__ended_at", "-pk")


def _with_snapshots(newest_first: Sequence[Seat]) -> list[tuple[Snapshot, Seat]]:
    """Oldest first."""
    match_ids = [seat.match_id for seat in newest_first]
    seats, moves = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=match_ids):
        seats[seat.match_id].append(seat)
    rows = Move.objects.filter(seat__match__in=match_ids)
    for row in rows.values_list("seat__match_id", "round", "seat_id", "card", "auto"):
        moves[row[0]].append(row[1:])

    pairs = []
    for seat in reversed(newest_first):
        match = seat.match
        game = game_after(moves[match.pk], match, seats[match.pk])
        pairs.append((Snapshot(match, seats[match.pk], game), seat))
    return pairs


def _own_choices(snapshot: Snapshot, seat: Seat) -> list[Choice]:
    """Without the bids of the clock, or of a bot that took the seat over."""
    hand, choices = CARDS, []
    for resolved in snapshot.game.rounds if snapshot.game else ():
        if seat.bot_from_round and resolved.number >= seat.bot_from_round:
            break
        card = resolved.bids[seat.number]
        if seat.number not in resolved.auto:
            choices.append(Choice(resolved.stake, hand, card))
        hand = tuple(held for held in hand if held != card)
    return choices
