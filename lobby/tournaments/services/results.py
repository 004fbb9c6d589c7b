"""Taking in a match's result, and keeping the standings that follow from it."""

from typing import Any

from django.db.models import Count, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from lobby.tournaments import bids, overview
from lobby.tournaments.models import Booking, Entrant, Table, Tournament
from lobby.tournaments.services.change import in_play, lock_row, save, schedule_next_round
from lobby.tournaments.standings import dropouts, points_of, unmet
from matches.game.rules import MIN_SEATS, Game
from matches.models import Seat
from matches.records.snapshot import Snapshot

SUMS = ["points", "score", "played"]


def take_result(snapshot: Snapshot, **_: Any) -> None:
    """In the transaction that ends a match."""
    match = snapshot.match
    if not (match.parent_url and (table := Table.objects.filter(match=match).first())):
        return
    tournament = lock_row(pk=table.tournament_id)
    if game := snapshot.game:
        bids.count_cards(tournament.cards_played, table.seating, game)
        if game.is_over:
            _score(tournament, table, game, {seat.number for seat in forfeits(snapshot)})
    if not in_play(tournament):
        if tournament.is_over or _was_last_round(tournament):
            end(tournament)
        schedule_next_round(tournament)
    save(tournament)


def forfeits(snapshot: Snapshot) -> list[Seat]:
    """In a finished match: those who never bid, or left the last card to the clock."""
    rounds = snapshot.game.rounds if snapshot.game and snapshot.game.is_over else ()
    return [
        seat
        for seat in (snapshot.seats if rounds else ())
        if not seat.is_hosted  # Its faults cost it random cards, and nothing more.
        and all(seat.number in each.auto for each in (rounds[-1:] if seat.has_left else rounds))
    ]


def _score(tournament: Tournament, table: Table, game: Game, absent: set[int]) -> None:
    bookings = list(table.bookings.select_related("entrant"))
    table.scores = list(game.scores)
    table.absent = [each.seat for each in bookings if each.entrant.removed or each.seat in absent]
    table.save(update_fields=["scores", "absent"])
    is_void = tournament.is_round_robin and any(each.entrant.is_discounted for each in bookings)
    for each in bookings:
        if each.seat not in table.absent:
            each.points = points_of(each.seat, table.scores, table.absent)
            each.score, each.played = table.scores[each.seat], True
            each.save(update_fields=SUMS)
            if not is_void:
                _add(each)
        elif each.entrant.is_present:
            each.entrant.why_out = Entrant.WhyOut.ABSENT
            each.entrant.save(update_fields=["why_out"])


def _add(booking: Booking) -> None:
    entrant = booking.entrant
    entrant.points += booking.points
    entrant.score += booking.score
    entrant.played += 1
    entrant.save(update_fields=SUMS)


def _was_last_round(tournament: Tournament) -> bool:
    if not (tournament.rounds_left and tournament.is_round_robin):
        return not tournament.rounds_left
    now = overview.read(tournament)
    if now.unplayed or sum(each.is_expected for each in now.standings) < MIN_SEATS:
        return False
    # A removal in this round may yet be undone, so it does not end the tournament by itself.
    in_round = [*tournament.resting, *(pk for table in now.tables for pk in table.seating if pk)]
    return not unmet({*in_round, *now.ranks}, now.history())


def end(tournament: Tournament) -> None:
    """Call it on a locked tournament. With matches under way, the last of them calls it again."""
    tournament.status, tournament.next_round_at = Tournament.Status.FINISHED, None
    if tournament.settled_at or in_play(tournament):
        return
    tournament.settled_at = timezone.now()
    if tournament.is_round_robin:
        _note_the_gone(overview.read(tournament))
        recount(tournament)


def _note_the_gone(now: overview.Overview) -> None:
    """The removed are among them, since a removal may be undone."""
    last_seen = {each: table.round for table in now.all_tables() for each in table.seating}
    last_seen |= dict.fromkeys(now.tournament.resting, now.tournament.round)
    gone = [each for each in now.entrants.values() if not each.is_present]
    for each in gone:
        each.last_round = last_seen.get(each.pk, 0)
    Entrant.objects.bulk_update(gone, ["last_round"])


def _dropouts(now: overview.Overview) -> set[int]:
    everyone = now.entrants.values()
    gone = {each.pk: each.last_round for each in everyone if each.last_round is not None}
    removed = [each.pk for each in everyone if each.removed]
    return dropouts(gone, now.entrants.keys() - gone, removed, now.history(), now.tournament.round)


def recount(tournament: Tournament) -> None:
    """A round robin's sums, afresh: for when somebody's meetings begin or cease to count."""
    if tournament.settled_at:
        dropped = _dropouts(overview.read(tournament))
        tournament.entrants.update(dropped_out=False)
        tournament.entrants.filter(pk__in=dropped).update(dropped_out=True)
    counted = Booking.objects.counted_in(tournament).filter(entrant=OuterRef("pk"))

    def total(of: Sum | Count) -> Coalesce:
        return Coalesce(Subquery(counted.values("entrant").annotate(total=of).values("total")), 0)

    tournament.entrants.update(
        points=total(Sum("points")), score=total(Sum("score")), played=total(Count("pk"))
    )
