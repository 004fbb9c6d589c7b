"""What one round has to teach one seat, and its hand laid out with a bar over each card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from matches.game.words import listing, numeral, signed
from replay.review.grades import Options, points
from replay.review.hindsight import ReviewedBid
from replay.review.scorecard import GradedBid


def percent(chance: float) -> str:
    """Only a certainty reads 0 or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def cost_in_words(cost: float) -> str:
    return f"{points(cost)} point{'' if points(cost) == 1 else 's'} of winning chance"


def good_cards_in_words(options: Options) -> str:
    good = options.good
    if len(good) > 3 and good == list(range(good[0], good[-1] + 1)):
        return f"Good cards were {good[0]} to {good[-1]}."
    return f"Good cards were {listing(good)}." if good[1:] else f"The good card was {good[0]}."


class Bar(NamedTuple):
    card: int
    label: str
    height: int
    """Of 100, which is the tallest in the hand."""
    cost: str
    """Blank for a good card."""
    is_played: bool


class Bars(NamedTuple):
    """How often perfect play bids each card; or, where that is unknown, its estimated chance."""

    is_exact: bool
    bars: list[Bar]


def bars_of(options: Options, played: int) -> Bars:
    shares = options.mix or {card: options.chance(card) for card in options.hand}
    tallest = max(shares.values()) or 1
    bars = [
        Bar(
            card=card,
            label=percent(share).removesuffix("%"),
            height=max(round(100 * share / tallest), 2 * bool(share)),
            cost=numeral(-points(options.cost(card))) if options.is_mistake(card) else "",
            is_played=card == played,
        )
        for card, share in shares.items()
    ]
    return Bars(bool(options.mix), bars)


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
