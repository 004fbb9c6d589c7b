"""Coming to a tournament, and going from it."""

from contextlib import suppress

from lobby.tournaments.models import MOST_ENTRANTS, Entrant, Tournament
from lobby.tournaments.refusals import NotAdmitted, TournamentFull, TournamentOver
from lobby.tournaments.services.change import lock, save
from matches import services
from matches.identity import credentials
from matches.identity.names import distinct_name, made_up_name
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat
from matches.models.seat import SeatQuerySet
from matches.refusals import Refusal
from matches.runtime.database import writes


def token_of(code: str, proof: str) -> str:
    return credentials.derived(credentials.ENTRANT_TOKEN_PREFIX, code, proof)


@writes
def join(code: str, player: SeatRequest) -> Entrant:
    """Whoever has an entry gets it back, and is paired again."""
    tournament = lock(code)
    digest = player.request_digest(tournament.code)
    own = tournament.entrants.filter(player.caller.lookup())
    entrant = min(own, key=lambda each: each.user_id is None, default=None)
    if digest and not entrant:
        entrant = tournament.entrants.filter(request_digest=digest).first()
    entrant = entrant or _new_entrant(tournament, player, digest)
    if entrant.removed:
        raise NotAdmitted("The organiser has removed you from this tournament.")
    needs_token = player.token_proof and not entrant.token_digest
    if needs_token:
        entrant.token_digest = credentials.digest(token_of(tournament.code, player.token_proof))
    if needs_token or entrant.withdrawn or not entrant.pk:
        entrant.withdrawn = False
        entrant.save()
        save(tournament)
    return entrant


def _new_entrant(tournament: Tournament, player: SeatRequest, digest: str | None) -> Entrant:
    if tournament.is_over:
        raise TournamentOver
    if not tournament.admits(player.kind):
        raise NotAdmitted(f"This tournament is for {tournament.entry} only.")
    names = list(tournament.entrants.filter(removed=False).values_list("name", flat=True))
    if len(names) >= MOST_ENTRANTS:
        raise TournamentFull
    who = player.caller.lasting()
    return Entrant(
        tournament=tournament,
        name=distinct_name(player.name or made_up_name(who.guest_digest), names),
        kind=player.kind,
        user_id=who.user_id,
        agent_id=who.agent_id,
        guest_digest=who.guest_digest,
        request_digest=digest,
    )


def leave(entrant: Entrant) -> None:
    """A match under way goes on."""
    update(entrant, withdrawn=True)


def remove(entrant: Entrant) -> None:
    """The clock plays out a match under way."""
    update(entrant, withdrawn=True, removed=True)
    for seat in seats_of(entrant).live():
        with suppress(Refusal):
            services.leave(seat.match.code, entrant.identity)


def rename(entrant: Entrant, name: str) -> None:
    """With no name given, one is made up."""
    others = entrant.tournament.entrants.exclude(pk=entrant.pk).values_list("name", flat=True)
    new = distinct_name(name or made_up_name(), others)
    update(entrant, name=new)
    services.rename_seats(seats_of(entrant), entrant.name, new)


@writes
def update(entrant: Entrant, **fields: object) -> None:
    tournament = lock(entrant.tournament.code)
    if Entrant.objects.filter(pk=entrant.pk).exclude(**fields).update(**fields):
        save(tournament)


def seats_of(entrant: Entrant) -> SeatQuerySet:
    seats = Seat.objects.filter(match__tournament_table__tournament=entrant.tournament_id)
    return seats.filter(entrant.identity.lookup())
