"""What one round has to teach one seat, and its hand laid out with a bar over each card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from matches.display.words import left_to_right, percentage, signed
from matches.game.grades import Options
from replay.review.hindsight import ReviewedBid
from replay.review.reasons import Reason
from replay.review.scorecard import GradedBid

ROUNDING = 1e-5
"""Of stored chances."""

CAUSES = {
    # Translators: a label for what moved a player's chance. About 10 letters fit on a line.
    "own": gettext_lazy("Own choice"),
    "opponent": gettext_lazy("Opponent’s choice"),
    # Translators: luck in which two cards met.
    "guess": gettext_lazy("Guessing"),
    # Translators: luck in which prize came next.
    "luck": gettext_lazy("Prize luck"),
    # Translators: the card was played automatically, because time ran out.
    "clock": gettext_lazy("By the clock"),
    # Translators: the card was played by a bot that took over the seat.
    "bot": gettext_lazy("By a bot"),
}


def percent(chance: float) -> str:
    return percentage(out_of_100(chance))


def out_of_100(chance: float) -> str:
    """Only a certainty reads 0 or 100."""
    if 0 < chance < 0.01:
        return left_to_right("<1")
    return left_to_right(">99") if 0.99 < chance < 1 else str(hundredths(chance))


def hundredths(chance: float) -> int:
    return round(100 * chance)


def shown_cost(options: Options, card: int) -> int:
    """In hundredths: the gap between the two chances as they are shown."""
    return max(1, hundredths(options.grade["value"]) - hundredths(options.chance(card)))


class Bar(NamedTuple):
    card: int
    label: str
    height: int
    """Of 100, which is the tallest in the hand."""
    cost: int
    """In hundredths. 0 for a good card."""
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
            label=out_of_100(share),
            height=max(round(100 * share / tallest), 2 * bool(share)),
            cost=shown_cost(options, card) if options.is_mistake(card) else 0,
            is_played=card == played,
        )
        for card, share in shares.items()
    ]
    return Bars(bool(options.mix), bars)


class Part(NamedTuple):
    cause: str
    hundredths: int

    @property
    def name(self) -> str:
        return str(CAUSES[self.cause])

    @property
    def label(self) -> str:
        return signed(self.hundredths)


def parts_of(bids: Iterable[GradedBid], before: float) -> list[Part]:
    """The swing of these rounds in hundredths, which add up to the change as it is shown."""
    sums: dict[str, float] = dict.fromkeys(("own", "opponent", "guess", "luck"), 0)
    for bid in bids:
        if bid.swing:
            causes = bid.stand_in or "own", "opponent", "guess", "luck"
            for cause, change in zip(causes, bid.swing, strict=True):
                sums[cause] = sums.get(cause, 0) + change
    whole = {cause: hundredths(change) for cause, change in sums.items()}
    shown = hundredths(before + sum(sums.values())) - hundredths(before)
    whole["guess"] += shown - sum(whole.values())
    return [Part(*each) for each in whole.items()]


@dataclass(frozen=True)
class Lesson:
    reviewed: ReviewedBid
    graded: GradedBid | None = None
    """None until the match has been analysed."""
    reason: Reason | None = None
    """For a mistake."""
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
        return "settled" if self.graded.options.is_settled else "even"

    @property
    def bars(self) -> Bars | None:
        """Only where the result is open."""
        if self.graded is None:
            return None
        options = self.graded.options
        is_choice = len(options.hand) > 1 and not options.is_settled
        return bars_of(options, self.graded.card) if is_choice else None

    @property
    def cost(self) -> int:
        assert self.graded
        return shown_cost(self.graded.options, self.graded.card)

    @property
    def is_best(self) -> bool:
        assert self.graded
        return self.graded.cost < ROUNDING

    @property
    def is_reprieve(self) -> bool:
        """Whether the other bid gave back a chance that perfect play had ruled out."""
        swing = self.graded and self.graded.swing
        return bool(swing and self.before == 0 and swing.their_bid > 0 and self.after > 0)

    @property
    def parts(self) -> list[Part]:
        assert self.graded
        parts = parts_of([self.graded], self.before)
        if self.graded.swing:
            # It must be the cost that the verdict gives. Guessing takes up what rounding leaves.
            own, theirs, guess, *rest = parts
            shown = -self.cost if self.graded.is_mistake else 0
            left = guess.hundredths + own.hundredths - shown
            parts = [Part(own.cause, shown), theirs, Part(guess.cause, left), *rest]
        return parts if any(part.hundredths for part in parts) else []
