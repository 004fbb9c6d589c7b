"""The house bots' fixed ratings, and how far one opponent can move anybody."""

import math

# From the bots' games against each other: python -m benchmarks.ladder anchors
ANCHORS = {
    "random": 1225,
    "rank-match": 1440,
    "counter": 1485,
    "house": 1500,
    "perfect": 1560,  # Nobody beats it in the long run, but it preys on nobody either.
    "master": 1705,
}
HARD = ANCHORS["master"]
ABOVE_WEAKER_BOTS = 100
ABOVE_A_PLAYER = 300
BELOW_HARD = 300


def anchor(strategy: str) -> int:
    """A strategy that is yet to be measured is taken for Normal."""
    return ANCHORS.get(strategy, ANCHORS["house"])


def floor(strategy: str | None) -> float:
    """The least that losing to this opponent can lower a rating to.

    Hard beats a predictable player nearly always, however well it does against others.
    """
    return HARD - BELOW_HARD if strategy and anchor(strategy) >= HARD else -math.inf


def ceiling(own: float, beaten: float, strategy: str | None) -> float:
    """The most that beating this opponent can raise a rating to. All are in points.

    A predictable bot and an obliging friend can be beaten every time by a player of any strength.
    So only beating Hard takes anybody past it, and beyond it a player's rating is the limit.
    """
    if strategy:
        return math.inf if anchor(strategy) >= HARD else ANCHORS["house"] + ABOVE_WEAKER_BOTS
    return beaten if own > HARD else min(beaten + ABOVE_A_PLAYER, HARD - 1)
