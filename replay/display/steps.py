"""A match laid out round by round, with the table's own pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from matches.display.live_table import LiveTable
from matches.display.pieces import Player, Reveal, Stake, players_of, stake_of
from matches.game.rules import ROUNDS
from matches.game.state import Log
from matches.game.table import commitment
from matches.game.words import listing
from replay.study.playback import Playback


@dataclass(frozen=True)
class Step:
    """One round: its stake and bids, and the scores and hands that it left."""

    number: int
    url: str
    title: str
    stake: Stake | None
    reveal: Reveal
    players: Sequence[Player]
    back: int
    next: int
    """The rounds on either side; at an end, this one."""


class Replay:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.code = log["code"]
        self.table = LiveTable(log)
        self.is_over = log["status"] in ("finished", "abandoned")
        self.has_review = self.is_over and bool(log["rounds"])
        self.heading = " v ".join(player.name for player in self.table.players) or self.code
        self.title = f"Replay: {self.heading}"

    @cached_property
    def playback(self) -> Playback:
        return Playback(self.log)

    @cached_property
    def steps(self) -> list[Step]:
        return [
            Step(
                number=reveal.round,
                url=reverse("replay:round", args=[self.code, reveal.round]),
                title=f"{self.title}, round {reveal.round}",
                stake=stake_of(self.playback.state(reveal.round - 1)),
                reveal=reveal,
                players=players_of(self.playback.state(reveal.round)),
                back=max(reveal.round - 1, 1),
                next=min(reveal.round + 1, len(self.table.reveals)),
            )
            for reveal in self.table.reveals
        ]

    @property
    def outcome(self) -> str:
        status, number = self.log["status"], self.log["round"]
        if status == "finished":
            scores = [f"{player.name} {player.score_label}" for player in self.table.standings]
            return f"{self.table.result}: {listing(scores)}."
        if status == "playing":
            return f"In play, in round {number} of {ROUNDS}."
        if status == "waiting":
            return "This match has not started yet."
        return f"Abandoned in round {number}." if number else "This table closed before it started."

    @property
    def promised(self) -> str | None:
        """The commitment as it was logged at the start, and not as the deck gives it today."""
        starts = (event for event in self.log["events"] if event["type"] == "match_started")
        return next((event["commitment"] for event in starts), None)

    @property
    def deck_is_as_promised(self) -> bool:
        return commitment(self.log["salt"] or "", self.log["deck"] or []) == self.promised
