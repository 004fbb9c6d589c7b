"""One seat's bids in a match, each with its grade: how accurate they were, and what they cost."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from matches.game.grades import GradedCard, Options
from matches.game.rules import Game
from replay.review.estimates import Estimates, chances_in

StandIn = Literal["", "clock", "bot"]


class Swing(NamedTuple):
    """How a round moved a seat's chance, at two seats. The parts add up to the whole move."""

    own_bid: float
    their_bid: float
    guess: float
    """How the two cards happened to meet. Between perfect players it averages zero."""
    luck: float
    """Of the next prize. It averages zero too."""


class GradedBid(NamedTuple):
    round: int
    stake: int
    card: int
    options: Options
    stand_in: StandIn
    """Who played the card, if the seat's own player did not."""
    swing: Swing | None

    @property
    def counts(self) -> bool:
        return self.options.matters and not self.stand_in

    @property
    def is_mistake(self) -> bool:
        return self.counts and self.options.is_mistake(self.card)

    @property
    def cost(self) -> float:
        return self.options.cost(self.card)

    @property
    def chance(self) -> float:
        return self.options.chance(self.card)

    @property
    def waste(self) -> float:
        return 0 if self.stand_in else self.options.waste(self.card)


class Scorecard(NamedTuple):
    bids: Sequence[GradedBid]

    @property
    def counted(self) -> int:
        return sum(bid.counts for bid in self.bids)

    @property
    def good(self) -> int:
        return self.counted - len(self.mistakes)

    @property
    def accuracy(self) -> float | None:
        """The share of good cards where the choice mattered. None if it never did."""
        return self.good / self.counted if self.counted else None

    @property
    def choices(self) -> list[GradedCard]:
        return [
            GradedCard(bid.stake, bid.card, bid.options) for bid in self.bids if not bid.stand_in
        ]

    @property
    def mistakes(self) -> list[GradedBid]:
        """The costliest first."""
        return sorted((bid for bid in self.bids if bid.is_mistake), key=lambda bid: -bid.cost)


def scorecard_of(
    games: Sequence[Game], estimates: Estimates, seat: int, bot_from_round: int | None = None
) -> Scorecard:
    """`games` holds the match at the deal and after each round."""
    bids, chances = [], chances_in(estimates)
    for played, resolved in enumerate(games[-1].rounds):
        graded = zip(games[played].hands, estimates["grades"][played], strict=True)
        options = [Options(*each) for each in graded]
        stand_in: StandIn = "clock" if seat in resolved.auto else ""
        if bot_from_round and resolved.number >= bot_from_round:
            stand_in = "bot"
        swing = None
        card = resolved.bids[seat]
        if results := options[seat].grade.get("results"):
            own, theirs = (options[each].cost(resolved.bids[each]) for each in (seat, 1 - seat))
            before, after = (row[seat] for row in chances[played : played + 2])
            places = [*map(tuple.index, games[played].hands, resolved.bids)]
            shown = results[places[seat]][places[1 - seat]]
            swing = Swing(-own, theirs, shown - before + own - theirs, after - shown)
        bids.append(
            GradedBid(resolved.number, resolved.stake, card, options[seat], stand_in, swing)
        )
    return Scorecard(bids)
