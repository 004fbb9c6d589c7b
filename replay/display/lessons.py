"""What one round has to teach one seat."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from matches.game.words import signed
from replay.display.bars import Bars, bars_of, cost_in_words, good_cards_in_words, percent
from replay.display.hindsight import ReviewedBid
from replay.study.grades import points
from replay.study.record import GradedBid


class Part(NamedTuple):
    name: str
    points: int

    @property
    def label(self) -> str:
        return signed(self.points)


def parts_of(
    bids: Iterable[GradedBid], before: float, own_name: str, their_name: str
) -> list[Part]:
    """The swing of these rounds in whole points, which add up to the change as it is shown."""
    sums: dict[str, float] = dict.fromkeys((own_name, their_name, "Guessing", "Prize luck"), 0)
    for bid in bids:
        if bid.swing:
            own = f"Played by {bid.stand_in}" if bid.stand_in else own_name
            for name, change in zip((own, *list(sums)[1:4]), bid.swing, strict=True):
                sums[name] = sums.get(name, 0) + change
    whole = {name: points(change) for name, change in sums.items()}
    whole["Guessing"] += points(before + sum(sums.values())) - points(before) - sum(whole.values())
    return [Part(*each) for each in whole.items()]


@dataclass(frozen=True)
class Lesson:
    reviewed: ReviewedBid
    graded: GradedBid | None = None
    """None until the match has been analysed."""
    why: str = ""
    before: float = 0
    after: float = 0

    @property
    def kind(self) -> str:
        """A word for the list of bids."""
        if self.graded is None:
            return ""
        if self.graded.stand_in:
            return "not-theirs"
        if self.graded.counts:
            return "mistake" if self.graded.is_mistake else "good"
        if len(self.graded.options.hand) == 1:
            return "last-card"
        return "settled" if self.graded.options.grade["settled"] else "even"

    @property
    def bars(self) -> Bars | None:
        """A settled position gets no advice."""
        if self.graded is None:
            return None
        options = self.graded.options
        is_choice = len(options.hand) > 1 and not options.grade["settled"]
        return bars_of(options, self.graded.card) if is_choice else None

    @property
    def cost(self) -> str:
        assert self.graded
        return f"{'' if self.graded.swing else 'an estimated '}{cost_in_words(self.graded.cost)}"

    @property
    def lost(self) -> int:
        assert self.graded
        return points(self.graded.cost)

    @property
    def good_cards(self) -> str:
        assert self.graded
        return good_cards_in_words(self.graded.options)

    @property
    def change(self) -> str:
        before, after = percent(self.before), percent(self.after)
        return f"stayed at {after}" if before == after else f"went from {before} to {after}"

    @property
    def parts(self) -> list[Part]:
        assert self.graded
        parts = parts_of([self.graded], self.before, "This bid", "The other bid")
        return parts if any(part.points for part in parts) else []
