"""A match laid out round by round, with the table's own pieces."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from matches.display.live_table import LiveTable
from matches.display.pieces import PastRound, Player, Reveal, Stake, players_of
from matches.display.slides import slide_of
from matches.display.words import isolated, versus
from matches.game.playback import Playback
from matches.game.state import Log
from matches.game.table import Kind, commitment


class Handover(NamedTuple):
    """A seat that an admin gave to a house bot."""

    from_round: int
    kind_before: Kind


class ReplaySlide(NamedTuple):
    """The fields of a `Slide`, and then its place in the replay."""

    stake: Stake | None
    reveal: Reveal
    players: Sequence[Player]
    number: int
    url: str
    title: str
    back: int
    next: int
    """The rounds on either side; at an end, this one."""
    past_rounds: Sequence[PastRound]
    """Up to this one, so as not to give away what follows."""
    is_last: bool


class Replay:
    def __init__(self, log: Log, handovers: Mapping[int, Handover] | None = None) -> None:
        self.log = log
        self.handovers = handovers or {}
        self.code = log["code"]
        self.table = LiveTable(log)
        self.is_over = log["status"] in ("finished", "abandoned")
        self.has_review = self.is_over and bool(log["rounds"])
        names = [isolated(player.name) for player in self.table.players]
        self.heading = versus(names) if names else self.code
        self.title = gettext("Replay: %(players)s") % {"players": self.heading}

    @cached_property
    def playback(self) -> Playback:
        return Playback(self.log)

    @cached_property
    def slides(self) -> list[ReplaySlide]:
        rounds = self.table.past_rounds
        return [
            ReplaySlide(
                *slide_of(self.playback, number, self._players_after(number)),
                number=number,
                url=reverse("replay:round", args=[self.code, number]),
                title=gettext("Replay: %(players)s, round %(round)s")
                % {"players": self.heading, "round": number},
                back=max(number - 1, 1),
                next=min(number + 1, len(rounds)),
                past_rounds=rounds[:number],
                is_last=number == len(rounds),
            )
            for number in range(1, len(rounds) + 1)
        ]

    @property
    def promised(self) -> str | None:
        """The commitment as it was logged at the start, and not as the deck gives it today."""
        starts = (event for event in self.log["events"] if event["type"] == "match_started")
        return next((event["commitment"] for event in starts), None)

    @property
    def deck_is_as_promised(self) -> bool:
        return commitment(self.log["salt"] or "", self.log["deck"] or []) == self.promised

    def _players_after(self, round_number: int) -> list[Player]:
        state = self.playback.state(round_number)
        for seat, handover in self.handovers.items():
            if round_number < handover.from_round:
                state["seats"][seat].update({"kind": handover.kind_before, "strategy": None})
        return players_of(state)
