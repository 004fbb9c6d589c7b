"""Coming to a tournament, and going from it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import F
from django.utils.translation import gettext

from lobby.tournaments.models import ENTRANT_TOKEN_PREFIX, MOST_ENTRANTS, Entrant, Tournament
from lobby.tournaments.refusals import NotAdmitted, Removed, TournamentFull, TournamentOver
from lobby.tournaments.services import organising, results
from lobby.tournaments.services.change import lock, save
from lobby.workshop import hosting
from matches import services
from matches.identity import credentials
from matches.identity.names import (
    FORGOTTEN_NAME,
    REMOVED_NAME,
    distinct_name,
    made_up_name,
    unused_made_up_name,
)
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.models.seat import SeatQuerySet
from matches.records.snapshot import Snapshot
from matches.refusals import DoorClosed, Refusal
from matches.runtime.database import writes


def token_of(code: str, proof: str) -> str:
    return credentials.derived(ENTRANT_TOKEN_PREFIX, code, proof)


@writes
def join(code: str, player: SeatRequest) -> Entrant:
    """Whoever has an entry gets it back, and is paired again."""
    tournament = lock(code)
    digest = player.request_digest(tournament.code)
    own = tournament.entrants.filter(player.identity.lookup())
    entrant = min(own, key=lambda each: each.user_id is None, default=None)
    if digest and not entrant:
        entrant = tournament.entrants.filter(request_digest=digest).first()
    entrant = entrant or _new_entrant(tournament, player, digest)
    if entrant.removed:
        raise Removed
    needs_token = player.token_proof and not entrant.token_digest
    if needs_token:
        entrant.token_digest = credentials.digest(token_of(tournament.code, player.token_proof))
    # A running program has only the entry's token, and may not overrule its owner.
    may_return = entrant.why_out != Entrant.WhyOut.OWNER or player.identity.agent_id
    if needs_token or (entrant.withdrawn and may_return) or not entrant.pk:
        entrant.why_out = ""
        entrant.save()
        save(tournament)
    return entrant


@writes
def join_with_source(code: str, player: SeatRequest, source: str) -> Entrant:
    """The server plays the entry. A new source plays from its next match."""
    entrant = join(code, replace(player, kind=Seat.Kind.AGENT))
    if entrant.kind == Seat.Kind.HUMAN:
        raise NotAdmitted(
            gettext("You play in this tournament yourself, so you cannot enter a bot too.")
        )
    latest = entrant.program
    has_no_match_left = entrant.tournament.is_over or not entrant.tournament.rounds_left
    if has_no_match_left and not (latest and latest.source == source):
        raise TournamentOver(gettext("No round is left, so it is too late to change your bot."))
    owner = Identity(user_id=entrant.agent.owner_id) if entrant.agent else entrant.identity
    entrant.program = hosting.next_version(latest, source, owner)
    update(entrant, program=entrant.program)
    return entrant


def _new_entrant(tournament: Tournament, player: SeatRequest, digest: str | None) -> Entrant:
    if tournament.is_over:
        raise TournamentOver
    if not tournament.rounds_left:
        raise TournamentOver(gettext("The last round has begun, so it is too late to join."))
    if not tournament.admits(player.kind):
        if tournament.entry == Tournament.Entry.PEOPLE:
            raise NotAdmitted(gettext("This tournament is for people only."))
        raise NotAdmitted(gettext("This tournament is for agents only."))
    if tournament.door_closed:
        raise DoorClosed(gettext("The organiser has closed this tournament to newcomers."))
    _require_room(tournament)
    who = player.identity.as_owner()
    names = list(tournament.entrants.values_list("name", flat=True))
    name, own_name = player.name or made_up_name(who.guest_digest), ""
    if tournament.made_up_names:
        name, own_name = unused_made_up_name([*names, name]), name
    return Entrant(
        tournament=tournament,
        name=distinct_name(name, names),
        own_name=own_name,
        kind=player.kind,
        user_id=who.user_id,
        agent_id=who.agent_id,
        guest_digest=who.guest_digest,
        request_digest=digest,
    )


def _require_room(tournament: Tournament) -> None:
    if tournament.entrants.filter(removed=False).count() >= MOST_ENTRANTS:
        raise TournamentFull


def leave(entrant: Entrant, why: str = Entrant.WhyOut.ASKED) -> None:
    """A match under way goes on."""
    update(entrant, why_out=why)


def follow_seat(snapshot: Snapshot, seat: Seat, **_: Any) -> None:
    """Leaving a match is sitting out, and coming back to it undoes that. In its transaction."""
    if seat.is_bot or not snapshot.match.parent_url:
        return
    booked = Entrant.objects.filter(bookings__table__match=seat.match, bookings__seat=seat.number)
    if entrant := booked.first():
        left, asked = Entrant.WhyOut.LEFT, Entrant.WhyOut.ASKED
        before, after = (["", asked], left) if seat.has_left else ([left], "")
        tournament = lock(entrant.tournament.code)
        unchanged = Entrant.objects.filter(pk=entrant.pk, removed=False, why_out__in=before)
        if unchanged.update(why_out=after):
            save(tournament)


def return_to_match(entrant: Entrant) -> None:
    for seat in seats_of(entrant).filter(match__status=Match.Status.PLAYING):
        with suppress(Refusal):
            services.come_back(seat.match.code, entrant.identity)


def remove(entrant: Entrant) -> None:
    """They lose a match under way, and their name leaves all their matches."""
    entrant = _set_removed(entrant, True)
    seats = _all_seats_of(entrant)
    services.take_away_seats(seats)
    services.rename_seats(seats, entrant.name, REMOVED_NAME)


def restore(entrant: Entrant) -> None:
    """Undo a removal. A match that has ended meanwhile stays lost."""
    entrant = _set_removed(entrant, False)
    services.rename_seats(_all_seats_of(entrant), REMOVED_NAME, entrant.name)
    services.give_seats(seats_of(entrant), entrant.player)
    if entrant.why_out != Entrant.WhyOut.LEFT:
        return_to_match(entrant)


@writes
def _set_removed(entrant: Entrant, removed: bool) -> Entrant:
    """Returns the entrant as they now are."""
    tournament = lock(entrant.tournament.code)
    entrant = tournament.entrants.get(pk=entrant.pk)
    if entrant.removed != removed:
        if not removed:
            if entrant.is_nobodys:
                raise NotAdmitted(
                    gettext("That entry belongs to nobody now, so it cannot come back.")
                )
            _require_room(tournament)
        entrant.removed = removed
        entrant.save(update_fields=["removed"])
        if tournament.is_round_robin:
            results.recount(tournament)
        save(tournament)
    return entrant


def rename(entrant: Entrant, name: str) -> None:
    """With no name given, one is made up."""
    others = entrant.tournament.entrants.exclude(pk=entrant.pk).values_list("name", flat=True)
    new = distinct_name(name or made_up_name(), others)
    update(entrant, name=new)
    services.rename_seats(_all_seats_of(entrant), entrant.name, new)


def make_up_names(tournament: Tournament) -> None:
    """For everybody, from now on. A repeat finishes what a crash cut short."""
    organising.amend(tournament.code, made_up_names=True)
    for entrant in _make_up_entrants_names(tournament.code):
        services.rename_seats(_all_seats_of(entrant), entrant.own_name, entrant.name)


@writes
def _make_up_entrants_names(code: str) -> list[Entrant]:
    tournament = lock(code)
    entrants = list(tournament.entrants.exclude(name=FORGOTTEN_NAME))
    for entrant in entrants:
        if not entrant.own_name:
            made_up = unused_made_up_name([each.name for each in entrants])
            entrant.name, entrant.own_name = made_up, entrant.name
    Entrant.objects.bulk_update(entrants, ["name", "own_name"])
    save(tournament)
    return entrants


@writes
def update(entrant: Entrant, **fields: object) -> None:
    tournament = lock(entrant.tournament.code)
    if Entrant.objects.filter(pk=entrant.pk).exclude(**fields).update(**fields):
        save(tournament)


def seats_of(entrant: Entrant) -> SeatQuerySet:
    booked = Seat.objects.filter(
        match__tournament_table__bookings__entrant=entrant,
        match__tournament_table__bookings__seat=F("number"),
    )
    return Seat.objects.filter(pk__in=booked)


def _all_seats_of(entrant: Entrant) -> SeatQuerySet:
    """With their games against the bot, which are found by who holds the seat."""
    url = entrant.tournament.get_absolute_url()
    held = Seat.objects.filter(entrant.identity.lookup(), match__parent_url=url)
    # Listed now, since a seat that is taken away is no longer held.
    return Seat.objects.filter(pk__in=[seat.pk for seat in (*held, *seats_of(entrant))])
