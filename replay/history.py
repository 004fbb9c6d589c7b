"""A player's own choices, read from their latest matches in three queries."""

from collections import defaultdict

from matches.game.rules import CARDS
from matches.models import Move, Seat
from matches.records.snapshot import Snapshot, game_after
from replay.study.habits import Choice

WINDOW = 200


def choices_by_match(user_id: int) -> list[list[Choice]]:
    """For each of the latest `WINDOW` ended matches, oldest first."""
    ended = Seat.objects.filter(user=user_id, match__ended_at__isnull=False, match__round__gt=0)
    own_seats = list(ended.select_related("match").order_by("-match__ended_at", "-pk")[:WINDOW])
    match_ids = [seat.match_id for seat in own_seats]

    seats, moves = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=match_ids):
        seats[seat.match_id].append(seat)
    rows = Move.objects.filter(seat__match__in=match_ids)
    for row in rows.values_list("seat__match_id", "round", "seat_id", "card", "auto"):
        moves[row[0]].append(row[1:])

    choices = []
    for seat in reversed(own_seats):
        match = seat.match
        game = game_after(moves[match.pk], match, seats[match.pk])
        choices.append(_own_choices(Snapshot(match, seats[match.pk], game), seat))
    return choices


def _own_choices(snapshot: Snapshot, seat: Seat) -> list[Choice]:
    """Without the bids of the clock, or of a bot that took the seat over."""
    hand, choices = CARDS, []
    for resolved in snapshot.state(None)["rounds"]:
        if seat.bot_from_round and resolved["round"] >= seat.bot_from_round:
            break
        card = resolved["bids"][seat.number]
        if seat.number not in resolved["auto"]:
            choices.append(Choice(resolved["stake"], hand, card))
        hand = tuple(held for held in hand if held != card)
    return choices
