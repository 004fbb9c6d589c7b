"""The guide's advice. Every example is put to the solver in tests/bidder/test_guide.py."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bidder.rules import Position


@dataclass(frozen=True)
class Choice:
    """A bid, and the chance of winning after it."""

    bid: int
    percent: int


@dataclass(frozen=True)
class Example:
    lots: tuple[int, ...]
    position: Position
    best: Choice
    poor: Choice


@dataclass(frozen=True)
class Tip:
    title: StrOrPromise
    text: StrOrPromise
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Guess:
    """A lot at which perfect play mixes two bids. Scores are percentages, draws counting half."""

    lots: tuple[int, ...]
    position: Position
    low: int
    high: int
    mixed_score: int
    known_score: int


MIXING = Guess(
    (3, 2, 4, 3, 3), Position(3, 2, 3, 5, 4), low=1, high=2, mixed_score=50, known_score=0
)

MEDIUM_SALE = (5, 3, 8, 2, 6, 4, 7)

ADVICE = (
    Tip(
        _("Let the computer spend"),
        _(
            "Losing a lot costs you nothing. The computer pays for it, and has fewer coins for "
            "later. On the first lot, 0 is usually one of the best bids."
        ),
        (Example((2, 3, 6, 6, 5), Position(0, 20, 20), best=Choice(0, 100), poor=Choice(9, 42)),),
    ),
    Tip(
        _("Ties are free"),
        _(
            "If the bids are equal, nobody takes the lot and nobody pays. When you are ahead, that "
            "can be enough to win."
        ),
        (
            Example(
                MEDIUM_SALE, Position(6, 11, 11, 15, 13), best=Choice(11, 100), poor=Choice(10, 0)
            ),
        ),
    ),
    Tip(
        _("Keep coins for the last lot"),
        _(
            "With one coin more than the computer, you can be sure of the last lot. Unless it is "
            "ahead, expect it to bid all its coins."
        ),
        (
            Example(
                MEDIUM_SALE, Position(5, 11, 14, 11, 13), best=Choice(0, 100), poor=Choice(8, 0)
            ),
        ),
    ),
)

MISTAKES = (
    Tip(
        _("Paying too much"),
        _(
            "Bid one coin above the computer’s highest possible bid, and you are sure of the lot. "
            "Any more is wasted."
        ),
        (Example(MEDIUM_SALE, Position(0, 26, 26), best=Choice(6, 100), poor=Choice(14, 34)),),
    ),
    Tip(
        _("Counting lots, not value"),
        _("Three lots out of five is a loss if the other two are worth more."),
        (
            Example(
                (2, 2, 2, 6, 6), Position(2, 11, 20, 4, 0), best=Choice(0, 100), poor=Choice(6, 0)
            ),
        ),
    ),
    Tip(
        _("Forgetting the later lots"),
        _(
            "The right price depends on the other lots. A 4 is half the value of one sale, and a "
            "small part of another."
        ),
        (
            Example((4, 1, 1, 1, 1), Position(0, 20, 20), best=Choice(13, 100), poor=Choice(5, 0)),
            Example((4, 6, 6, 6, 6), Position(0, 20, 20), best=Choice(5, 100), poor=Choice(13, 0)),
        ),
    ),
    Tip(
        _("Spending all your coins early"),
        _("With no coins you cannot take another lot. The computer may then pass your total."),
        (
            Example(
                (5, 6, 4, 3, 4), Position(1, 13, 20, 5, 0), best=Choice(8, 100), poor=Choice(13, 0)
            ),
        ),
    ),
    Tip(
        _("Ending with coins left"),
        _("Coins score nothing. On the last lot, no bid is better than all your coins."),
        (
            Example(
                MEDIUM_SALE, Position(6, 12, 11, 14, 14), best=Choice(12, 100), poor=Choice(11, 0)
            ),
        ),
    ),
)
