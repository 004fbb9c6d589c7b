"""The review of a match that is over: its two charts, and every bid looked at again."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from matches.display.charts import Axis, LineChart, Mark, Series
from matches.display.pieces import Bid, Player
from matches.game.rules import ROUNDS
from matches.game.words import listing
from replay.display.steps import Replay, Step
from replay.study.estimates import ADVISER, Estimates
from replay.study.hindsight import Hindsight, look_back


def percent(chance: float) -> str:
    """Only a certainty reads 0 or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


class TurningPoint(NamedTuple):
    step: Step
    player: Player
    before: float
    after: float

    @property
    def words(self) -> str:
        return (
            f"{self.player.name}’s chance went from {percent(self.before)} "
            f"to {percent(self.after)}."
        )


class Aim(NamedTuple):
    """What a seat wants to do with a stake, in the forms that a sentence needs."""

    do: str
    did: str
    done: str


TAKE = Aim("take", "took", "taken")
DODGE = Aim("dodge", "dodged", "dodged")


class ReviewedBid(NamedTuple):
    step: Step
    bid: Bid
    hindsight: Hindsight
    advice: int | None

    @property
    def fact(self) -> str:
        aim = TAKE if self.step.reveal.stake.value >= 0 else DODGE
        card, cheapest, tie = self.bid.card, self.hindsight.cheapest, self.hindsight.tie
        is_tied = not any(bid.takes for bid in self.step.reveal.bids)
        if cheapest is None:
            if is_tied:
                return f"{card} tied, and no card held could {aim.do} it."
            instead = f", but {tie} would have tied" if tie else ""
            return f"No card held could {aim.do} it{instead}."
        how = " by cancelling" if self._was_bid_by_another(cheapest) else ""
        if is_tied:
            return f"{card} only tied; {cheapest} would have {aim.done} it{how}."
        if self.bid.takes != (aim is TAKE):
            return f"{cheapest} would have {aim.done} it{how}."
        if cheapest == card:
            return f"{card} {aim.did} it{how}, as cheaply as possible."
        enough = "would have too, by cancelling" if how else "was enough"
        return f"{card} {aim.did} it, but {cheapest} {enough}."

    def _was_bid_by_another(self, card: int) -> bool:
        return any(bid.card == card for bid in self.step.reveal.bids if bid is not self.bid)


class SeatReview(NamedTuple):
    player: Player
    bids: Sequence[ReviewedBid]

    @property
    def lost(self) -> int:
        return sum(each.hindsight.lost for each in self.bids)


class Review:
    """`estimates` is None until they have been worked out."""

    adviser = ADVISER.bot_name
    rounds_axis = Axis("After round", range(ROUNDS + 1))

    def __init__(self, replay: Replay, estimates: Estimates | None) -> None:
        self._replay = replay
        self._players = replay.table.players
        self._chances = estimates["chances"] if estimates else []
        self._advice = estimates["advice"] if estimates else []
        self.is_complete = estimates is not None

    def score_chart(self) -> LineChart:
        scores = [game.scores for game in self._replay.playback.games]
        ends = [f"{player.name} on {player.score_label}" for player in self._players]
        return LineChart(
            title="Scores",
            summary=f"Scores after each round, ending with {listing(ends)}.",
            x=self.rounds_axis,
            y=Axis.covering("Score", (score for row in scores for score in row)),
            series=self._series(scores),
        )

    def chance_chart(self) -> LineChart:
        turn = self.turning_point
        return LineChart(
            title="Chance of winning (an estimate)",
            summary=(
                "Each seat’s estimated chance of winning after each round. "
                f"The turning point is round {turn.step.number}: {turn.words}"
            ),
            x=self.rounds_axis,
            y=Axis("Estimated chance of winning", (0, 0.25, 0.5, 0.75, 1), percent),
            series=self._series(self._chances),
            mark=Mark(turn.step.number, turn.after, "Turning point"),
        )

    @property
    def opening_chance(self) -> str:
        """Every seat's, at the deal. Shared wins put it above an even split."""
        return percent(self._chances[0][0])

    @cached_property
    def turning_point(self) -> TurningPoint:
        """The round that did most for a winner; in an abandoned match, for anyone."""
        winners = [player for player in self._players if player.is_winner]
        turns = (
            TurningPoint(step, player, before[player.number], after[player.number])
            for step, (before, after) in zip(
                self._replay.steps, pairwise(self._chances), strict=True
            )
            for player in winners or self._players
        )
        return max(turns, key=lambda turn: turn.after - turn.before)

    @cached_property
    def seats(self) -> list[SeatReview]:
        return [SeatReview(player, self._bids_of(player.number)) for player in self._players]

    def _bids_of(self, seat: int) -> list[ReviewedBid]:
        facts = look_back(self._replay.playback.games, seat)
        advice = (cards[seat] for cards in self._advice)
        return [
            ReviewedBid(step, step.reveal.bids[seat], fact, card)
            for step, fact, card in zip_longest(self._replay.steps, facts, advice)
        ]

    def _series(self, rows: Sequence[Sequence[float]]) -> list[Series]:
        return [
            Series(player.name, [(played, row[player.number]) for played, row in enumerate(rows)])
            for player in self._players
        ]
