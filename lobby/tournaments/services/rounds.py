"""Starting a round."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random
from typing import cast

from django.utils import timezone
from django.utils.translation import gettext

from lobby.tournaments import pairing
from lobby.tournaments.models import Booking, Entrant, Table, Tournament
from lobby.tournaments.overview import Overview, load
from lobby.tournaments.refusals import NotThatRound, RoundInPlay, TournamentOver
from lobby.tournaments.services import entries, organising, results
from lobby.tournaments.services.change import lock, pause_of, save
from lobby.tournaments.standings import Seating
from matches import services
from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.refusals import BadRequest, Refusal, TooFewPlayers
from matches.runtime.database import writes

HEAD_START = timedelta(seconds=6)
TABLES_AT_ONCE = 10
# A round that is this much further off than its pause shows that the time has been moved back.
CLOCK_DRIFT = timedelta(seconds=3)


def start_round(code: str, number: int) -> None:
    """Pairing and each table's opening are kept out of one another's transactions, and so out of
    the way of other people's bids. If somebody goes meanwhile, it is paired again."""
    while number > (overview := load(code)).tournament.round:
        _require_ready(overview, number)
        if _save_round(overview, number, seatings_for(overview)):
            break
    _open_tables(overview.tournament)


def _require_ready(overview: Overview, number: int) -> None:
    if overview.tournament.is_over:
        raise TournamentOver
    if number > overview.tournament.round + 1:
        raise NotThatRound(number, overview.tournament.round)
    if overview.live_tables:
        raise RoundInPlay
    if overview.hold_up:
        raise TooFewPlayers(overview.hold_up)


def seatings_for(overview: Overview) -> list[Seating]:
    tournament, ranks = overview.tournament, overview.ranks
    if tournament.is_round_robin:
        return pairing.round_robin(overview.present, overview.history())
    # By lot among the level, or friends who joined together would always meet first.
    lots = Random(f"{tournament.code} {tournament.round}")
    ranked = sorted(overview.present, key=lambda each: (ranks[each], lots.random()))
    points = {each: overview.entrants[each].points for each in ranked}
    return pairing.swiss(points, overview.history(), tournament.seats, tournament.rounds_left - 1)


@writes
def _save_round(paired_from: Overview, number: int, seatings: list[Seating]) -> bool:
    """False if the pairing is out of date: somebody has gone, or has come before the end."""
    tournament, paired = lock(paired_from.tournament.code), set(paired_from.present)
    if tournament.round >= number:
        return True
    if tournament.is_over:
        raise TournamentOver
    if tournament.version != paired_from.version:
        gone = tournament.entrants.filter(pk__in=paired).exclude(why_out="", removed=False)
        if gone.exists() or not seatings:
            return False
    if seatings:
        _book_tables(tournament, number, seatings)
        tournament.resting = sorted(paired.difference(*seatings))
        tournament.status, tournament.round = Tournament.Status.PLAYING, number
        tournament.next_round_at = None
    else:
        results.end(tournament)
    save(tournament)
    return True


def _book_tables(tournament: Tournament, number: int, seatings: list[Seating]) -> None:
    tables = Table.objects.bulk_create(
        Table(tournament=tournament, round=number, number=place, seating=seating)
        for place, seating in enumerate(seatings, 1)
    )
    Booking.objects.bulk_create(
        Booking(table=table, entrant_id=entrant, seat=seat)
        for table in tables
        for seat, entrant in enumerate(table.seating)
        if entrant
    )


def _open_tables(tournament: Tournament) -> None:
    while tournament.tables.filter(match=None).exists():
        for entrant in _open_some_tables(tournament.code):
            services.take_away_seats(entries.seats_of(entrant))


@writes
def _open_some_tables(code: str) -> list[Entrant]:
    """Returns those at them who have been removed since they were paired."""
    tournament = lock(code)
    unopened = tournament.tables.filter(round=tournament.round, match=None)
    tables = list(unopened[: TABLES_AT_ONCE + 1])
    seated = [pk for table in tables for pk in table.seating if pk]
    entrants = Entrant.objects.select_related("agent").in_bulk(seated)
    for table in tables[:TABLES_AT_ONCE]:
        players = [_seat_request(entrants.get(pk)) for pk in table.seating]
        has_people = any(player.kind == Seat.Kind.HUMAN for player in players)
        table.match = services.start_match(
            players,
            listed=tournament.lists_matches,
            turn_ms=tournament.turn_ms,
            parent_url=tournament.get_absolute_url(),
            head_start=HEAD_START if has_people else timedelta(),
        ).match
        table.save(update_fields=["match"])
    # Once, after the last: every page is about to move, and needs no news of the others.
    if 0 < len(tables) <= TABLES_AT_ONCE:
        save(tournament)
    return [entrant for entrant in entrants.values() if entrant.removed]


def _seat_request(entrant: Entrant | None, request_key: str = "") -> SeatRequest:
    if entrant is None:
        return SeatRequest.for_bot(DEFAULT_STRATEGY)
    if entrant.removed:
        return SeatRequest(Identity(), Seat.Kind(entrant.kind), entrant.shown_name)
    program_id = entrant.program_id
    # An agent that entered by itself has a token to play with.
    if not (program_id or entrant.token_digest) and entrant.agent:
        program_id = entrant.agent.hosted_program_id
    kind = Seat.Kind(entrant.kind)
    return SeatRequest(entrant.player, kind, entrant.name, request_key, program_id=program_id)


def play_the_bot(tournament: Tournament, entrant: Entrant | None) -> Match:
    """For whoever rests: one match a round, which counts for nothing and holds nobody up."""
    if entrant is None or entrant.removed or entrant.pk not in tournament.resting:
        raise BadRequest(gettext("You are not resting in this round."))
    players = [_seat_request(entrant, f"{tournament.code} {tournament.round}"), _seat_request(None)]
    url = tournament.get_absolute_url()
    return services.start_match(
        players, listed=False, turn_ms=tournament.turn_ms, parent_url=url
    ).match


def start_due_rounds() -> None:
    """The sweeper's step: start the rounds that are due, and finish any that a crash cut short."""
    now = timezone.now()
    for tournament in Tournament.objects.exclude(next_round_at=None):
        left = cast(datetime, tournament.next_round_at) - now
        if left > pause_of(tournament) + CLOCK_DRIFT:
            organising.amend(tournament.code, pause_ms=tournament.pause_ms)
        elif left <= timedelta():
            # While somebody is awaited it stays due, and starts when they come back.
            with suppress(Refusal):
                start_round(tournament.code, tournament.round + 1)
    unopened = Table.objects.filter(match=None).values("tournament")
    for tournament in Tournament.objects.filter(pk__in=unopened):
        _open_tables(tournament)
