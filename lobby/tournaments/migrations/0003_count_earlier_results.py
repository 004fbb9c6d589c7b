"""A finished tournament keeps the standings that it had. Any other is counted by the new rules."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count

PARTS_OF_A_POINT, TURNS, LEAST_STAKE, MOST_STAKE = 12, 11, -3, 8
REMOVED_NAME = "Removed player"


def count_all(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects
    entrants.filter(withdrawn=True).update(why_out="asked")
    entrants.filter(user=None, agent=None, guest_digest=None, token_digest="").update(
        why_out="deleted"
    )
    for tournament in list(apps.get_model("tournaments", "Tournament").objects.all()):
        matches = apps.get_model("matches", "Match").objects.filter(
            tournament_table__tournament=tournament
        )
        matches.filter(status="playing").update(rated=False)
        if not tournament.listed:
            matches.update(listed=False)
        if (
            tournament.status == "finished"
            and not tournament.tables.filter(match__ended_at=None).exists()
        ):
            tournament.settled_at = tournament.changed_at
        tournament.cards_played = _cards_played(apps, tournament)
        tournament.save()
        _count(apps, tournament)
    _hide_the_removed(apps)


def _hide_the_removed(apps: Any) -> None:
    seats = apps.get_model("matches", "Seat").objects
    tables = apps.get_model("tournaments", "Table").objects.exclude(match=None)
    for entrant in apps.get_model("tournaments", "Entrant").objects.filter(removed=True):
        for table in tables.filter(tournament=entrant.tournament_id):
            if entrant.pk in table.seating:
                at_table, number = (
                    seats.filter(match=table.match_id),
                    table.seating.index(entrant.pk),
                )
                hidden = (
                    at_table.filter(name__startswith=REMOVED_NAME).exclude(number=number).count()
                )
                name = f"{REMOVED_NAME} {hidden + 1}" if hidden else REMOVED_NAME
                own = at_table.filter(number=number)
                own.update(name=name, name_key=name.casefold())


def keep_withdrawals(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects
    entrants.exclude(why_out="", removed=False).update(withdrawn=True)


def _count(apps: Any, tournament: Any) -> None:
    is_finished = tournament.status == "finished"
    only_full_meetings = tournament.format == "round-robin" and not is_finished
    entrants = {each.pk: each for each in tournament.entrants.all()}
    scores, absent = _results(apps, tournament)
    booking, bookings = apps.get_model("tournaments", "Booking"), []
    tables = list(tournament.tables.all())
    for table in tables:
        table.scores = scores[table.match_id]
        table.absent = [] if is_finished else absent[table.match_id]
        if only_full_meetings and None in table.seating:
            continue
        seated = {seat: entrants[pk] for seat, pk in enumerate(table.seating) if pk}
        counts = not (only_full_meetings and any(each.removed for each in seated.values()))
        for seat, entrant in seated.items():
            bookings.append(own := booking(table=table, entrant=entrant, seat=seat))
            # One who was removed after playing kept a place, until now.
            entrant.removed &= not is_finished
            if table.scores and seat not in table.absent:
                own.points, own.score, own.played = _points(seat, table), table.scores[seat], True
            if counts:
                entrant.points += own.points
                entrant.score += own.score
                entrant.played += own.played
    booking.objects.bulk_create(bookings, 500)
    tournament.tables.bulk_update(tables, ["scores", "absent"], 200)
    tournament.entrants.bulk_update(
        entrants.values(), ["removed", "points", "score", "played"], 100
    )


def _results(apps: Any, tournament: Any) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """By match, the scores and the seats that never bid or left before their last bid."""
    scores, absent = defaultdict(list), defaultdict(list)
    seats = apps.get_model("matches", "Seat").objects.order_by("number")
    seats = seats.filter(match__tournament_table__tournament=tournament, place__gt=0)
    for match, score in seats.values_list("match", "score"):
        scores[match].append(score)
    by_clock = seats.filter(moves__auto=True).annotate(missed=Count("moves"))
    left = seats.filter(has_left=True, moves__auto=True, moves__round=TURNS)
    pairs = (each.values_list("match", "number") for each in (by_clock.filter(missed=TURNS), left))
    for match, number in sorted(set().union(*pairs)):
        absent[match].append(number)
    return scores, absent


def _points(seat: int, table: Any) -> int:
    own = table.scores[seat]
    halves = [
        2 if other in table.absent else (own > score) + (own >= score)
        for other, score in enumerate(table.scores)
        if other != seat
    ]
    return int(PARTS_OF_A_POINT * sum(halves) // (2 * len(halves)))


def _cards_played(apps: Any, tournament: Any) -> dict[str, list[int]]:
    times: dict[str, list[int]] = {}
    seatings = dict(tournament.tables.values_list("match", "seating"))
    turns = apps.get_model("matches", "Event").objects.filter(
        match__tournament_table__tournament=tournament,
        match__ended_at__isnull=False,
        type="round_resolved",
    )
    for match, turn in turns.order_by().values_list("match", "details").iterator():
        stake = min(max(turn["stake"], LEAST_STAKE), MOST_STAKE)
        for seat, card in enumerate(turn["bids"]):
            if seatings[match][seat] and seat not in turn["auto"]:
                times.setdefault(str(stake), [0] * TURNS)[card - 1] += 1
    return times


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_stored_standings")]
    operations = [migrations.RunPython(count_all, keep_withdrawals)]
