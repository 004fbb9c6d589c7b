"""Making a tournament, setting its pace, and ending it."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from lobby.tournaments.models import Tournament
from lobby.tournaments.services import results
from lobby.tournaments.services.change import lock, save, schedule_next_round
from matches import codes, services
from matches.game.rules import MIN_SEATS
from matches.identity.seat_requests import SeatRequest
from matches.models import Match
from matches.refusals import BadRequest
from matches.runtime import limits
from matches.runtime.database import writes
from matches.services.opening import until_unique

NEW_TOURNAMENTS = limits.Rate(
    "new-tournaments", 60, 600, gettext_lazy("Too many new tournaments from your address.")
)
# Long enough for a weekly club to miss a meeting or two.
IDLE_LIFE = timedelta(days=30)


@dataclass(frozen=True)
class Options:
    format: str = Tournament.Format.SWISS
    seats: int = MIN_SEATS
    rounds: int | None = None
    turn_ms: int | None = None
    entry: str = Tournament.Entry.BOTH
    pause_ms: int | None = None
    listed: bool = False
    made_up_names: bool = False


@writes
def create(organiser: SeatRequest, name: str, options: Options) -> Tournament:
    if options.format == Tournament.Format.ROUND_ROBIN and options.seats != MIN_SEATS:
        raise BadRequest(f"seats: a round robin has two at a table, not {options.seats}.")
    who, digest = organiser.identity.as_owner(), organiser.request_digest("tournament")
    fields = asdict(options) | {"turn_ms": options.turn_ms or settings.TURN_MS}
    fields |= {"user_id": who.user_id, "guest_digest": who.guest_digest, "request_digest": digest}

    @transaction.atomic
    def make() -> Tournament:
        earlier = Tournament.objects.filter(request_digest=digest).first() if digest else None
        return earlier or Tournament.objects.create(
            code=_new_code(), version=1, name=name, **fields
        )

    return until_unique(make)


def _new_code() -> str:
    """The first release gave such codes to matches."""
    while Match.objects.filter(code=(code := codes.new_code(codes.RESERVED_LETTER))).exists():
        pass
    return code


def amend(code: str, **fields: object) -> None:
    """Any of its settings, or its owner. Its matches leave the lists when they may not be there."""
    tournament = _set(code, fields)
    if fields.keys() & {"listed", "made_up_names"} and not tournament.lists_matches:
        services.unlist_all(Match.objects.filter(tournament_table__tournament=tournament))


@writes
def _set(code: str, fields: dict[str, object]) -> Tournament:
    tournament = lock(code)
    for field, value in fields.items():
        setattr(tournament, field, value)
    if "pause_ms" in fields:
        schedule_next_round(tournament)
    save(tournament)
    return tournament


@writes
def replace_token(code: str, replaced_before: int) -> Tournament:
    """The old link and token stop working. A repeat of the request replaces nothing more."""
    tournament = lock(code)
    if tournament.tokens_replaced == replaced_before:
        tournament.tokens_replaced += 1
        save(tournament)
    return tournament


@writes
def finish(code: str) -> None:
    """No further round starts. Matches under way go on, and count."""
    tournament = lock(code)
    if not tournament.is_over:
        results.end(tournament)
        save(tournament)


def finish_idle() -> None:
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    for tournament in unfinished.filter(changed_at__lt=timezone.now() - IDLE_LIFE):
        finish(tournament.code)
