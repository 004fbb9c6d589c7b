"""The house bots' fixed ratings, and how far one opponent can move anybody."""

import math

# From the bots' games against each other: python -m benchmarks.ladder anchors
ANCHORS = {
    "random": 1220,
    "rank-match": 1430,
    "counter": 1500,
    "house": 1500,
    "master": 1790,
    "perfect": 1790,
}
HARD = ANCHORS["master"]
ABOVE_WEAKER_BOTS = 100
ABOVE_A_PLAYER = 300
BELOW_HARD = 380


def anchor(strategy: str) -> int:
    """A strategy that is yet to be measured is taken for Normal."""
    return ANCHORS.get(strategy, ANCHORS["house"])


def is_strongest(strategy: str) -> bool:
    return strategy == "perfect" or anchor(strategy) >= HARD


def floor(strategy: str | None) -> float:
    """The least that losing to this opponent can lower a rating to.

    The strongest bots beat a predictable player nearly always, however well it does against others.
    """
    return HARD - BELOW_HARD if strategy and is_strongest(strategy) else -math.inf


def ceiling(own: float, beaten: float, strategy: str | None) -> float:
    """The most that beating this opponent can raise a rating to. All are in points.

    A predictable bot and an obliging friend can be beaten every time by a player of any strength.
    So only the strongest bots take anybody past Hard, and beyond it a player's rating is the limit.
    """
    if strategy:
        return math.inf if is_strongest(strategy) else ANCHORS["house"] + ABOVE_WEAKER_BOTS
    return beaten if own > HARD else min(beaten + ABOVE_A_PLAYER, HARD - 1)
