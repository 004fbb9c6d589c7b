"""A table is sent as regions that htmx swaps out of band, by socket and over HTTP alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from matches.display import house_bots
from matches.display.live_table import LiveTable
from matches.display.words import isolated, listing, player_name, sentences, subject
from matches.game.rules import MIN_SEATS
from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.hidden_names import NONE_HIDDEN, HiddenNames
from matches.identity.names import MAX_NAME_LENGTH
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot


@dataclass(frozen=True)
class Surroundings:
    snapshot: Snapshot
    seat: Seat | None
    identity: Identity
    is_suspended: bool

    @property
    def clock_has_bid(self) -> bool:
        game = self.snapshot.game
        return bool(self.seat and game and self.seat.number in game.sealed_by_clock)

    @property
    def why_no_seat(self) -> str:
        if self.is_suspended:
            return gettext("An admin has suspended your account, so you have left your tables.")
        if self.seat:
            return ""
        if any(map(self.identity.owns, self.snapshot.seats)):
            handed = gettext("An admin has handed your seat to a house bot.")
            is_void = self.snapshot.match.status == Match.Status.ABANDONED
            return (
                handed
                if is_void
                else sentences([handed, gettext("The result still counts for you.")])
            )
        if self.snapshot.game and self.is_invited:
            return gettext("This rematch started without you, so you have no seat in it.")
        return ""

    @property
    def called_off(self) -> str:
        return self.snapshot.match.called_off

    @property
    def owes_first_bid(self) -> bool:
        return bool(self.seat and self.snapshot.owes_first_bid(self.seat))

    @property
    def is_rematch(self) -> bool:
        return bool(self.code_before)

    @property
    def code_before(self) -> str:
        return self.snapshot.match.follows

    @property
    def is_invited(self) -> bool:
        return any(map(self.identity.holds, self.snapshot.yet_to_accept()))

    @property
    def removable(self) -> list[Seat]:
        """A rematch keeps the players of the match before."""
        return [seat for seat in self.snapshot.seats if not self.snapshot.seat_before(seat)]

    @property
    def awaited(self) -> str:
        """The others who have yet to answer. The agents are called once they have."""
        people = (seat for seat in self.snapshot.yet_to_accept() if not seat.agent_id)
        return _names(seat for seat in people if not self.identity.holds(seat))

    @property
    def awaited_agents(self) -> str:
        return _names(seat for seat in self.snapshot.yet_to_accept() if seat.agent_id)

    @property
    def can_start_without_them(self) -> bool:
        awaited = self.snapshot.yet_to_accept()
        has_an_agent_to_play = len(awaited) > 1 and any(seat.agent_id for seat in awaited)
        return len(self.snapshot.seats) >= MIN_SEATS or has_an_agent_to_play

    @property
    def rematch_has_started(self) -> bool:
        return self.snapshot.match.rematch_has_started

    @property
    def can_play_again(self) -> bool:
        others = (seat for seat in self.snapshot.seats if seat != self.seat)
        is_finished = bool(self.snapshot.game and self.snapshot.game.is_over)
        return bool(self.seat) and is_finished and not all(seat.is_forgotten for seat in others)

    @property
    def series(self) -> tuple[tuple[str, int], ...]:
        """Each name with its wins, this match's included once it is finished."""
        if not self.is_rematch:
            return ()
        seats = self.snapshot.seats if self.snapshot.game else self.snapshot.invited
        return tuple((_name(seat), seat.earlier_wins + (seat.place == 1)) for seat in seats)


def _name(seat: Seat) -> str:
    return subject(player_name(seat.name, seat.kind))


def _names(seats: Iterable[Seat]) -> str:
    names = [isolated(_name(seat)) for seat in seats]
    return listing(names) if names else ""


def context_for(
    snapshot: Snapshot,
    site_url: str,
    identity: Identity,
    is_suspended: bool,
    hidden: HiddenNames,
) -> dict[str, Any]:
    snapshot = hidden.at_table(snapshot)
    match, seat = snapshot.match, snapshot.seat_of(identity)
    return {
        "table": LiveTable(snapshot.state(seat)),
        "around": Surroundings(snapshot, seat, identity, is_suspended),
        "parent_url": match.parent_url,
        "site_url": site_url,
        "signed_in": identity.user_id is not None,
        "auto_start": match.auto_start,
        "house_bots": house_bots.offered_at(match.seat_count),
        "default_strategy": DEFAULT_STRATEGY,
        "max_name_length": MAX_NAME_LENGTH,
    }


class Pushes:
    """One socket's messages. Each leaves out the regions that are as they were in the last."""

    def __init__(self, site_url: str, identity: Identity) -> None:
        self.identity, self.is_suspended, self.hidden = identity, False, NONE_HIDDEN
        self._site_url = site_url
        self._regions_sent: dict[str, int] = {}
        self._version_sent = 0

    def render(self, snapshot: Snapshot) -> str:
        context = context_for(
            snapshot, self._site_url, self.identity, self.is_suspended, self.hidden
        )
        context["regions_sent"] = self._regions_sent
        # Half of all news is one sealed bid, and most regions need not be looked at for that.
        is_next = snapshot.version == self._version_sent + 1
        context["only_a_bid"] = is_next and snapshot.news == ["bid_placed"]
        self._version_sent = snapshot.version
        return render_to_string("matches/table.html#regions", context)


def render_audience(size: int) -> str:
    return render_to_string("matches/table.html#audience", {"audience": size})
