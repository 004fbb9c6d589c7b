"""Bidder's rules, with which the server replays a sale that a browser reports.

Both sides bid on each lot in turn. The higher bid takes the lot and is paid; at equal bids the lot
leaves the sale. The greater total of lot values wins.

static/js/bidder/rules.js is the browser's copy; tests/bidder/vectors.json holds the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import Literal

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

HALF = Fraction(1, 2)


class ImpossibleSale(ValueError):
    """No play could have led to this sale."""


@dataclass(frozen=True)
class Size:
    name: StrOrPromise
    lots: int
    top_value: int
    coins: int


SIZES = {
    "small": Size(pgettext_lazy("size of a sale", "Small"), lots=5, top_value=6, coins=20),
    "medium": Size(pgettext_lazy("size of a sale", "Medium"), lots=7, top_value=8, coins=26),
    "large": Size(pgettext_lazy("size of a sale", "Large"), lots=9, top_value=9, coins=32),
}

CLASSIC, EXPERT = "classic", "expert"
OPPONENTS = {
    CLASSIC: pgettext_lazy("opponent", "Classic"),
    EXPERT: pgettext_lazy("opponent", "Expert"),
}


@dataclass(frozen=True)
class Position:
    """How things stand when a lot comes up. Lots are counted from 0."""

    lot: int
    purse: int
    computer_purse: int
    total: int = 0
    computer_total: int = 0

    def settle(self, value: int, bid: int, computer_bid: int) -> "Position":
        after = replace(self, lot=self.lot + 1)
        if bid > computer_bid:
            return replace(after, purse=self.purse - bid, total=self.total + value)
        if bid < computer_bid:
            return replace(
                after,
                computer_purse=self.computer_purse - computer_bid,
                computer_total=self.computer_total + value,
            )
        return after


def outcome_of(total: int, computer_total: int) -> Literal["won", "lost", "drawn"]:
    if total == computer_total:
        return "drawn"
    return "won" if total > computer_total else "lost"


def computer_odds(lots: Sequence[int], position: Position) -> dict[int, Fraction]:
    """Each bid that Classic may make, lowest first, with its exact chance."""
    share = Fraction(lots[position.lot], sum(lots[position.lot :]))
    gap = Fraction(position.computer_total - position.total, lots[0] * len(lots))
    aim = position.computer_purse * share * (Fraction("1.15") - gap / 2)

    # The aim is moved by uniform(−1, +1) and rounded, so it lands on one of three whole numbers.
    nearest = floor(aim + HALF)
    above = aim + HALF - nearest
    odds: dict[int, Fraction] = {}
    for rounded, chance in enumerate([(1 - above) / 2, HALF, above / 2], start=nearest - 1):
        if chance:
            bid = max(0, min(position.computer_purse, rounded))
            odds[bid] = odds.get(bid, 0) + chance
    return odds


def replay(
    size: Size,
    lots: Sequence[int],
    bids: Sequence[int],
    computer_bids: Sequence[int],
    opponent: str = CLASSIC,
) -> Position:
    """The final position of a whole sale. Raises ImpossibleSale at its first fault.

    The server does not solve sales, so it takes any bid that the Expert could afford.
    """
    if not len(lots) == len(bids) == len(computer_bids) == size.lots:
        raise ImpossibleSale(f"A {size.name} sale has {size.lots} lots, with two bids on each.")
    if not all(1 <= value <= size.top_value for value in lots):
        raise ImpossibleSale(f"Each lot of a {size.name} sale is worth 1 to {size.top_value}.")

    position = Position(lot=0, purse=size.coins, computer_purse=size.coins)
    for value, bid, computer_bid in zip(lots, bids, computer_bids, strict=True):
        number = position.lot + 1
        if not 0 <= bid <= position.purse:
            raise ImpossibleSale(f"Lot {number}: you cannot bid {bid} from {position.purse} coins.")
        affordable = range(position.computer_purse + 1)
        possible = affordable if opponent == EXPERT else computer_odds(lots, position)
        if computer_bid not in possible:
            raise ImpossibleSale(f"Lot {number}: the computer cannot have bid {computer_bid}.")
        position = position.settle(value, bid, computer_bid)
    return position
