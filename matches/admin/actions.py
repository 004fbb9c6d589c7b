"""What an admin can do to a table. Each action is a service, and a line in the admin's history."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from matches import services
from matches.admin.base import note_in_history
from matches.forms import BotForm, NameField
from matches.game.words import listing
from matches.records.snapshot import Snapshot
from matches.refusals import Refusal
from matches.runtime.database import writes

MOST_CODES_SHOWN = 8


class TableAction(NamedTuple):
    service: Callable[..., Snapshot]
    done: str
    """Never with a player's name, which must be able to vanish with its account."""


FILL_AND_START = TableAction(services.fill_and_start, "Filled with bots and started")
PLAY_TURN_NOW = TableAction(services.play_turn_now, "Played the turn")
ABANDON = TableAction(services.abandon, "Abandoned")
UNLIST = TableAction(services.unlist, "Unlisted")
HAND_TO_BOT = TableAction(services.hand_to_bot, "Handed a seat to a house bot")
RENAME_SEAT = TableAction(services.rename_seat, "Replaced a name")


def run_on_tables(
    request: HttpRequest, action: TableAction, codes: Iterable[str], **arguments: Any
) -> None:
    """Do it at each table that allows it, and tell the admin how each fared."""
    outcomes: defaultdict[tuple[int, str, str], list[str]] = defaultdict(list)
    for code in codes:
        try:
            if _perform(request, action, code, **arguments):
                outcomes[messages.SUCCESS, f"{action.done}:", ""].append(code)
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
def _perform(request: HttpRequest, action: TableAction, code: str, **arguments: Any) -> bool:
    """Whether it changed anything. The note is committed with the change."""
    after = action.service(code, **arguments)
    if after.news:
        seats = [seat.number for seat in after.seats if seat.pk == arguments.get("seat_id")]
        note = f"{action.done} (seat {seats[0]})." if seats else f"{action.done}."
        note_in_history(request, [after.match], note)
    return bool(after.news)


# The forms of the admin's buttons. Each field is an argument of the action that it goes with.


class TurnForm(forms.Form):
    seen_round = forms.IntegerField(label="Round")


class TurnsForm(forms.Form):
    seen_at = forms.DateTimeField(required=False)


class SeatForm(forms.Form):
    # By id, since a seat's number may pass to somebody else before the start.
    seat_id = forms.IntegerField(label="Seat")


class RenameForm(SeatForm):
    name = NameField(label="New name", required=False)


class HandOverForm(SeatForm, BotForm):
    pass
