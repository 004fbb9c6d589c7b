"""What an admin can do to a table. Each deed is a service, and a line in the admin's history."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest

from matches import services
from matches.admin.base import note_in_history
from matches.database import writes
from matches.game.words import listing
from matches.refusals import Conflict, Refusal
from matches.services.change import changing
from matches.snapshot import Snapshot

MOST_CODES_SHOWN = 8


class Deed(NamedTuple):
    service: Callable[..., Snapshot]
    done: str
    """Never with a player's name, which must be able to vanish with its account."""


FILL_AND_START = Deed(services.fill_and_start, "Filled with bots and started")
PLAY_TURN_NOW = Deed(services.play_turn_now, "Played the turn")
ABANDON = Deed(services.abandon, "Abandoned")
UNLIST = Deed(services.unlist, "Unlisted")
HAND_TO_BOT = Deed(services.hand_to_bot, "Handed a seat to a house bot")
RENAME_SEAT = Deed(services.rename_seat, "Replaced a name")


class RoundHasPassed(Conflict):
    code = "wrong_round"
    message = "That round had already ended."


def carry_out(request: HttpRequest, deed: Deed, codes: Iterable[str], **arguments: Any) -> None:
    """Do it at each table that allows it, and tell the admin how each fared."""
    outcomes: defaultdict[tuple[int, str, str], list[str]] = defaultdict(list)
    for code in codes:
        try:
            if _perform(request, deed, code, **arguments):
                outcomes[messages.SUCCESS, f"{deed.done}:", ""].append(code)
            else:
                outcomes[messages.WARNING, "Nothing needed doing at", ""].append(code)
        except Refusal as refusal:
            outcomes[messages.ERROR, "Not done at", refusal.message].append(code)
    for (level, what, why), tables in outcomes.items():
        messages.add_message(request, level, f"{what} {abridged(tables)}. {why}".strip())


def abridged(codes: list[str]) -> str:
    more = len(codes) - MOST_CODES_SHOWN
    return listing([*codes[:MOST_CODES_SHOWN], f"{more} more"] if more > 0 else codes)


@writes
def _perform(
    request: HttpRequest,
    deed: Deed,
    code: str,
    seen_round: int | None = None,
    seen_at: datetime | None = None,
    **arguments: Any,
) -> bool:
    """Whether it changed anything. Under the match's lock, so a double click plays one turn.

    A table's page says which round it showed. The list, which acts on tables beyond its own page,
    says when the newest round that it knew of opened.
    """
    with changing(code) as before:
        opened_at = before.match.clock_started_at
        if seen_round not in (None, before.match.round):
            raise RoundHasPassed
        if seen_at and opened_at and opened_at > seen_at:
            raise RoundHasPassed
        after = deed.service(code, **arguments)
        if after.match.version == before.match.version:
            return False
        seats = [seat.number for seat in after.seats if seat.pk == arguments.get("seat_id")]
        note = f"{deed.done} (seat {seats[0]})." if seats else f"{deed.done}."
        note_in_history(request, [after.match], note)
    return True
