"""A hand laid out with a bar over each card, and the words that go with one card of it."""

from typing import NamedTuple

from matches.game.words import listing, numeral
from replay.study.grades import Options, points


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
