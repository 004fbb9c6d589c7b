"""Starting a round, and taking in its results."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from lobby.tournaments import pairing
from lobby.tournaments.models import MOST_ROUNDS, Entrant, Table, Tournament
from lobby.tournaments.overview import Overview, load
from lobby.tournaments.refusals import NotThatRound, RoundInPlay, TournamentOver
from lobby.tournaments.services import organising
from lobby.tournaments.services.change import lock, save
from lobby.tournaments.standings import Seating
from matches import services
from matches.game.rules import MIN_SEATS
from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat
from matches.records.snapshot import Snapshot
from matches.refusals import Refusal, TooFewPlayers
from matches.runtime.database import writes

HEAD_START = timedelta(seconds=6)
TABLES_AT_ONCE = 10


def start_round(code: str, number: int) -> None:
    """Pairing and each table's opening are kept out of one another's transactions, and so out of
    the way of other people's bids."""
    overview = load(code)
    if number > overview.tournament.round:
        _require_ready(overview, number)
        _save_round(code, number, seatings_for(overview))
    _open_tables(overview.tournament)


def _require_ready(overview: Overview, number: int) -> None:
    if overview.tournament.is_over:
        raise TournamentOver
    if number > overview.tournament.round + 1:
        raise NotThatRound(number, overview.tournament.round)
    # A table of this very round shows that a twin of the request has just been first.
    if any(table.round < number for table in overview.live_tables):
        raise RoundInPlay
    if len(overview.present) < MIN_SEATS:
        raise TooFewPlayers("A round needs two entrants who are not sitting out.")


def seatings_for(overview: Overview) -> list[Seating]:
    tournament, history = overview.tournament, [table.seating for table in overview.tables]
    if tournament.format == Tournament.Format.ROUND_ROBIN:
        return pairing.round_robin(overview.present, history)
    # By lot among the level, or friends who joined together would always meet first.
    lots = Random(f"{tournament.code} {tournament.round}")
    ranked = sorted(overview.standings, key=lambda each: (each.rank, lots.random()))
    present = set(overview.present)
    points = {each.entrant: each.points for each in ranked if each.entrant in present}
    return pairing.swiss(points, history, tournament.seats)


@writes
def _save_round(code: str, number: int, seatings: list[Seating]) -> None:
    tournament = lock(code)
    if tournament.round >= number:
        return
    if tournament.is_over:
        raise TournamentOver
    Table.objects.bulk_create(
        Table(tournament=tournament, round=number, number=place, seating=seating)
        for place, seating in enumerate(seatings, 1)
    )
    tournament.status = Tournament.Status.PLAYING if seatings else Tournament.Status.FINISHED
    tournament.round += bool(seatings)
    tournament.next_round_at = None
    save(tournament)


def _open_tables(tournament: Tournament) -> None:
    while tournament.tables.filter(match=None).exists():
        _open_some_tables(tournament.code)


@writes
def _open_some_tables(code: str) -> None:
    tournament = lock(code)
    tables = list(tournament.tables.filter(match=None)[: TABLES_AT_ONCE + 1])
    entrants = Entrant.objects.in_bulk(pk for table in tables for pk in table.seating if pk)
    for table in tables[:TABLES_AT_ONCE]:
        players = [_seat_request(entrants.get(pk)) for pk in table.seating]
        has_people = any(player.kind == Seat.Kind.HUMAN for player in players)
        table.match = services.start_match(
            players,
            listed=tournament.listed,
            turn_ms=tournament.turn_ms,
            event_url=tournament.get_absolute_url(),
            head_start=HEAD_START if has_people else timedelta(),
        ).match
        table.save(update_fields=["match"])
    # Once, after the last: every page is about to move, and needs no news of the others.
    if 0 < len(tables) <= TABLES_AT_ONCE:
        save(tournament)


def _seat_request(entrant: Entrant | None) -> SeatRequest:
    if entrant is None:
        return SeatRequest.for_bot(DEFAULT_STRATEGY)
    return SeatRequest(entrant.identity, Seat.Kind(entrant.kind), entrant.name)


def take_result(snapshot: Snapshot, **_: Any) -> None:
    """In the transaction that ends a match."""
    tables = Table.objects.filter(match=snapshot.match).select_related("tournament")
    if not (snapshot.match.event_url and (table := tables.first())):
        return
    tournament = lock(table.tournament.code)
    absent = [table.seating[seat] for seat in _absent_throughout(snapshot)]
    tournament.entrants.filter(pk__in=absent).update(withdrawn=True)
    if not organising.in_play(tournament) and _was_last_round(tournament):
        tournament.status = Tournament.Status.FINISHED
    organising.schedule_next_round(tournament)
    save(tournament)


def _absent_throughout(snapshot: Snapshot) -> list[int]:
    game = snapshot.game
    if not (game and game.is_over):
        return []
    return [n for n in range(len(game.hands)) if all(n in each.auto for each in game.rounds)]


def _was_last_round(tournament: Tournament) -> bool:
    if tournament.round >= (tournament.rounds or MOST_ROUNDS):
        return True
    if tournament.format != Tournament.Format.ROUND_ROBIN:
        return False
    present = list(tournament.entrants.filter(withdrawn=False).values_list("pk", flat=True))
    history = list(tournament.tables.values_list("seating", flat=True))
    return len(present) >= MIN_SEATS and pairing.have_all_met(present, history)


def carry_on() -> None:
    """The sweeper's step: start the rounds that are due, and finish any that a crash cut short."""
    for tournament in Tournament.objects.filter(next_round_at__lte=timezone.now()):
        # With too few left it waits for somebody to come back.
        with suppress(Refusal):
            start_round(tournament.code, tournament.round + 1)
    unopened = Table.objects.filter(match=None).values("tournament")
    for tournament in Tournament.objects.filter(pk__in=unopened):
        _open_tables(tournament)
