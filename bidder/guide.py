"""The guide's advice. Every example is put to the solver in tests/bidder/test_guide.py."""

from dataclasses import dataclass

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
    title: str
    text: str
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
        "Let the computer spend",
        "Losing a lot costs you no coins, while the computer pays for it and has less to bid with "
        "later. On the first lot, bidding 0 is usually as good as anything.",
        (Example((2, 3, 6, 6, 5), Position(0, 20, 20), best=Choice(0, 100), poor=Choice(9, 42)),),
    ),
    Tip(
        "Ties are free",
        "A tied lot leaves the sale and nobody pays. When you are ahead, that can be all you need.",
        (
            Example(
                MEDIUM_SALE, Position(6, 11, 11, 15, 13), best=Choice(11, 100), poor=Choice(10, 0)
            ),
        ),
    ),
    Tip(
        "The last lot goes to the fuller purse",
        "Arrive with one coin more than the computer and the lot is yours for the asking. Arrive "
        "with fewer and, unless it is ahead, expect it to bid everything it has.",
        (
            Example(
                MEDIUM_SALE, Position(5, 11, 14, 11, 13), best=Choice(0, 100), poor=Choice(8, 0)
            ),
        ),
    ),
)

MISTAKES = (
    Tip(
        "Overpaying early",
        "One coin above the computer’s highest possible bid is sure of the lot. Anything more "
        "buys nothing, and you miss it for the rest of the sale.",
        (Example(MEDIUM_SALE, Position(0, 26, 26), best=Choice(6, 100), poor=Choice(14, 34)),),
    ),
    Tip(
        "Counting lots, not value",
        "Three lots out of five is a loss if the other two are worth more.",
        (
            Example(
                (2, 2, 2, 6, 6), Position(2, 11, 20, 4, 0), best=Choice(0, 100), poor=Choice(6, 0)
            ),
        ),
    ),
    Tip(
        "Ignoring what is to come",
        "A lot has no price of its own. The same 4 is half of one sale and a trifle in another.",
        (
            Example((4, 1, 1, 1, 1), Position(0, 20, 20), best=Choice(13, 100), poor=Choice(5, 0)),
            Example((4, 6, 6, 6, 6), Position(0, 20, 20), best=Choice(5, 100), poor=Choice(13, 0)),
        ),
    ),
    Tip(
        "Emptying your purse first",
        "With no coins you cannot take another lot, so your lead has to outlast all that is left.",
        (
            Example(
                (5, 6, 4, 3, 4), Position(1, 13, 20, 5, 0), best=Choice(8, 100), poor=Choice(13, 0)
            ),
        ),
    ),
    Tip(
        "Ending with coins unspent",
        "Coins score nothing. On the last lot, no bid is better than your whole purse.",
        (
            Example(
                MEDIUM_SALE, Position(6, 12, 11, 14, 14), best=Choice(12, 100), poor=Choice(11, 0)
            ),
        ),
    ),
)
