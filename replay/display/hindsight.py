"""What a bid did and what another would have done, in words, now that every card is known."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.display.pieces import Bid, Player
from replay.display.steps import Step
from replay.study.hindsight import Hindsight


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
