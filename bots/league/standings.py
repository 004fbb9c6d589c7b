"""Scores, their 95% intervals, and the groups that the games cannot tell apart.

Games on one deck go alike: two bots with no chance in them play the very same game from either
seat. So the unit of evidence is a block of decks, with all the games that were played on it.
"""

from collections.abc import Mapping, Sequence
from itertools import count, product
from math import sqrt
from statistics import NormalDist
from string import ascii_uppercase
from typing import NamedTuple

from bots.league.records import Performance
from matches.game.simulation import interval

Z = NormalDist().inv_cdf(0.975)
FEWEST_BLOCKS = 5
"""With fewer, their spread says too little."""
BLUNDER = 0.5


class Standing(NamedTuple):
    name: str
    rank: int
    score: float
    low: float
    high: float
    won: int
    drawn: int
    lost: int
    faults: int
    groups: list[str]
    all_random: bool


def standings(records: Mapping[str, Performance], decks: int) -> list[Standing]:
    """Those that never played a card of their own come last, whatever luck gave them."""
    earned = {name: own.score if own.random_share < 1 else -1 for name, own in records.items()}
    names = sorted(records, key=lambda name: (-earned[name], name.casefold()))
    ordered = [records[name] for name in names]
    groups = _groups([own for own in ordered if own.random_share < 1])
    return [
        Standing(
            name,
            1 + sum(other > earned[name] for other in earned.values()),
            own.score,
            *score_interval(own, decks),
            own.won,
            own.drawn,
            own.lost,
            own.faults,
            groups[place] if place < len(groups) else [],
            all_random=own.random_share == 1,
        )
        for place, (name, own) in enumerate(zip(names, ordered, strict=True))
    ]


def score_interval(record: Performance, decks: int) -> tuple[float, float]:
    """Wilson's, on as many independent games as would have varied this much.

    That is never more than were played, and never fewer than there were decks.
    """
    score, errors = record.score, _errors(record)
    games_worth: float = decks
    if len(errors) >= FEWEST_BLOCKS and (half_width := _half_width(errors)) > 1e-12:
        games_worth = min(max(score * (1 - score) * (Z / half_width) ** 2, decks), record.games)
    low, high = interval(score * games_worth, games_worth)
    return min(low, score), max(high, score)


def given_away(record: Performance) -> tuple[float, float, float]:
    """The winning chance that a game's bids cost on average, and that figure's 95% interval."""
    mean = sum(record.block_given_away.values()) / record.games
    errors = [
        (record.block_given_away[block] - mean * games) / record.games
        for block, games in record.block_games.items()
    ]
    # Blunders are rare and large, so a short run may have met none. One is allowed for.
    above = _half_width([*errors, BLUNDER / record.games])
    return mean, max(0, mean - _half_width(errors)), mean + above


def games_by_wins(record: Performance) -> int | None:
    """How many would give its score an interval as narrow as its grade's, if that is more."""
    mean, _, high = given_away(record)
    needed = record.games * (_half_width(_errors(record)) / (high - mean)) ** 2
    return round(float(f"{needed:.2g}")) if needed > 1.5 * record.games else None


def are_told_apart(one: Performance, other: Performance) -> bool:
    """A paired test at 5%, since both met the same decks."""
    errors = [a - b for a, b in zip(_errors(one), _errors(other), strict=True)]
    return len(errors) >= FEWEST_BLOCKS and abs(one.score - other.score) > _half_width(errors)


def _errors(record: Performance) -> list[float]:
    """How far each block pulls the score from where it is."""
    return [
        (record.block_halves[block] / 2 - record.score * games) / record.games
        for block, games in sorted(record.block_games.items())
    ]


def _half_width(errors: Sequence[float]) -> float:
    """Half the width of Student's 95% interval, with his quantile from its series."""
    degrees = len(errors) - 1
    t = Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)
    return t * sqrt(sum(error**2 for error in errors) * len(errors) / degrees)


def _groups(ordered: Sequence[Performance]) -> list[list[str]]:
    """A letter for each longest run of neighbours in which no two are told apart."""
    labels = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    groups: list[list[str]] = [[] for _ in ordered]
    end = 0
    for start in range(len(ordered)):
        reached = end
        while end < len(ordered) and not any(
            are_told_apart(member, ordered[end]) for member in ordered[start:end]
        ):
            end += 1
        if end > reached:
            label = next(labels)
            for member in groups[start:end]:
                member.append(label)
    return groups
