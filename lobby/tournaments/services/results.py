"""Taking in a match's result, and keeping the standings that follow from it."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from lobby.tournaments import debrief, overview
from lobby.tournaments.models import Booking, Entrant, Table, Tournament
from lobby.tournaments.services.change import in_play, lock, save, schedule_next_round
from lobby.tournaments.standings import dropouts, points_of
from matches.game.rules import MIN_SEATS, Game
from matches.records.snapshot import Snapshot


def take_result(snapshot: Snapshot, **_: Any) -> None:
    """In the transaction that ends a match."""
    tables = Table.objects.filter(match=snapshot.match).select_related("tournament")
    if not (snapshot.match.event_url and (table := tables.first())):
        return
    tournament = lock(table.tournament.code)
    if game := snapshot.game:
        debrief.count_cards(tournament.cards_played, table.seating, game)
        if game.is_over:
            _score(tournament, table, game)
    if not in_play(tournament) and (tournament.is_over or _was_last_round(tournament)):
        end(tournament)
    schedule_next_round(tournament)
    save(tournament)


def _score(tournament: Tournament, table: Table, game: Game) -> None:
    bookings = list(table.bookings.select_related("entrant"))
    table.scores = list(game.scores)
    table.absent = [
        each.seat
        for each in bookings
        if each.entrant.removed or all(each.seat in turn.auto for turn in game.rounds)
    ]
    table.save(update_fields=["scores", "absent"])
    for each in bookings:
        if each.seat not in table.absent:
            each.points = points_of(each.seat, table.scores, table.absent)
            each.score, each.played = table.scores[each.seat], True
            each.save(update_fields=["points", "score", "played"])
        elif each.entrant.is_present:
            each.entrant.why_out = Entrant.WhyOut.ABSENT
            each.entrant.save(update_fields=["why_out"])
    recount(tournament, Entrant.objects.filter(pk__in=[each.entrant_id for each in bookings]))


def _was_last_round(tournament: Tournament) -> bool:
    if not (tournament.rounds_left and tournament.is_round_robin):
        return not tournament.rounds_left
    now = overview.read(tournament)
    return not now.unplayed and sum(each.is_expected for each in now.standings) >= MIN_SEATS


def end(tournament: Tournament) -> None:
    """Call it on a locked tournament. With matches under way, the last of them calls it again."""
    tournament.status, tournament.next_round_at = Tournament.Status.FINISHED, None
    if tournament.settled_at or in_play(tournament):
        return
    tournament.settled_at = timezone.now()
    if tournament.is_round_robin:
        dropped = _dropouts(overview.read(tournament))
        if tournament.entrants.filter(pk__in=dropped).update(dropped_out=True):
            recount(tournament, tournament.entrants.all())


def _dropouts(now: overview.Overview) -> set[int]:
    """The removed are judged too, since a removal may be undone."""
    final_round = now.tournament.round
    last_seen = {each: table.round for table in now.all_tables() for each in table.seating}
    last_seen |= dict.fromkeys(now.tournament.resting, final_round)
    gone = {pk: last_seen.get(pk, 0) for pk, each in now.entrants.items() if not each.is_present}
    removed = [pk for pk, each in now.entrants.items() if each.removed]
    return dropouts(gone, now.present, removed, now.history(), final_round)


def recount(tournament: Tournament, entrants: QuerySet[Entrant]) -> None:
    counted = Booking.objects.filter(entrant=OuterRef("pk"), played=True)
    if tournament.is_round_robin:
        discounted = tournament.entrants.filter(Q(removed=True) | Q(dropped_out=True))
        theirs = Booking.objects.filter(entrant__in=discounted)
        counted = counted.exclude(table__in=theirs.values("table"))

    def total(of: Sum | Count) -> Coalesce:
        return Coalesce(Subquery(counted.values("entrant").annotate(total=of).values("total")), 0)

    entrants.update(
        points=total(Sum("points")), score=total(Sum("score")), played=total(Count("pk"))
    )
