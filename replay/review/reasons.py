"""Why one card was worse than another, as facts that a page puts into words.

A card's chance is an average over what the others may bid. Those cases are grouped by what
becomes of the two cards, and the reason is the group that accounts for most of the gap.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from matches.game.grades import SMALLEST_MISTAKE, Options
from matches.game.rules import Game, find_taker

Fate = Literal["takes", "leaves", "collides", "ties"]
"""A card takes the stake; leaves it to another seat; leaves it by colliding with an equal bid; or
ties, so that nobody takes it."""

Kind = Literal[
    "keep",  # The round scores alike, so only the card that is kept differs.
    "overpaid",  # The worse card wins the round, at too high a price.
    "collision",  # At a larger table, it meets an equal bid, and the better takes the Lantern.
    "other_taker",  # Neither takes the stake, but it goes to different seats.
    "outcome",  # They simply fare differently.
]


class Case(NamedTuple):
    """One way in which the others may bid."""

    share: float
    others: tuple[int, ...]
    """Their cards, in the order of their seats."""
    after_worse: float
    after_better: float


class Outcome(TypedDict):
    """What one of the two cards does in the cases that a reason is about."""

    card: int
    fate: Fate
    chance: float


class Collision(TypedDict):
    seat: int
    """The likeliest to bid the worse card too."""
    share: float
    """How often it does, in all the cases."""


class Reason(TypedDict):
    kind: Kind
    stake: int
    share: float
    """How often these cases arise."""
    worse: Outcome
    better: Outcome
    their_cards: NotRequired[list[int]]
    """Two seats: the opponent's bids that make up these cases."""
    collision: NotRequired[Collision]


def exact_reason(game: Game, seat: int, options: Options, worse: int, better: int) -> Reason:
    """In the open round of a two-seat game."""
    rows = (options.grade["results"][options.hand.index(card)] for card in (worse, better))
    columns = zip(options.grade["reply"], game.hands[1 - seat], *rows, strict=True)
    cases = [Case(share, (card,), *after) for share, card, *after in columns if share]
    return reason_from(cases, game.stake, seat, worse, better)


def reason_from(cases: Sequence[Case], stake: int, seat: int, worse: int, better: int) -> Reason:
    groups = defaultdict(list)
    for case in cases:
        groups[_course(case.others, stake, seat, worse, better)].append(case)
    # A gap too narrow to show in whole percentages would explain nothing.
    narrowest = min(SMALLEST_MISTAKE, _gap(cases) / 2)
    shown = (each for each in groups if _gap(groups[each]) >= narrowest * _share(groups[each]))
    course = max(shown, key=lambda each: _gap(groups[each]))
    (kind, worse_fate, better_fate), group = course, groups[course]
    share = _share(group)
    after_worse = sum(case.share * case.after_worse for case in group) / share
    after_better = sum(case.share * case.after_better for case in group) / share
    reason: Reason = {
        "kind": kind,
        "stake": stake,
        "share": _tidy(share),
        "worse": {"card": worse, "fate": worse_fate, "chance": _tidy(after_worse)},
        "better": {"card": better, "fate": better_fate, "chance": _tidy(after_better)},
    }
    if len(cases[0].others) == 1:
        reason["their_cards"] = [case.others[0] for case in group]
    if kind == "collision":
        reason["collision"] = _collision(cases, seat, worse)
    return reason


def _course(
    others: tuple[int, ...], stake: int, seat: int, worse: int, better: int
) -> tuple[Kind, Fate, Fate]:
    takers = [find_taker(stake, (*others[:seat], card, *others[seat:])) for card in (worse, better)]
    worse_fate = _fate(takers[0], seat, worse in others)
    better_fate = _fate(takers[1], seat, better in others)
    kind: Kind = "outcome"
    if takers[0] == takers[1] or not stake:
        kind = "keep"
    elif len(others) > 1 and stake > 0 and worse in others and better_fate == "takes":
        kind = "collision"
    elif None not in takers and seat not in takers:
        kind = "other_taker"
    elif worse > better and worse_fate == ("takes" if stake > 0 else "leaves"):
        kind = "overpaid"
    return kind, worse_fate, better_fate


def _fate(taker: int | None, seat: int, is_matched: bool) -> Fate:
    if taker is None:
        return "ties"
    if taker == seat:
        return "takes"
    return "collides" if is_matched else "leaves"


def _collision(cases: Sequence[Case], seat: int, card: int) -> Collision:
    places = range(len(cases[0].others))
    shares = [_share(case for case in cases if case.others[place] == card) for place in places]
    place = shares.index(max(shares))
    return {"seat": place + (place >= seat), "share": _tidy(shares[place])}


def _share(cases: Iterable[Case]) -> float:
    return sum(case.share for case in cases)


def _gap(cases: Iterable[Case]) -> float:
    return sum(case.share * (case.after_better - case.after_worse) for case in cases)


def _tidy(share: float) -> float:
    """Stored shares are rounded, so a whole set of them may add up to just under 1."""
    return 1.0 if share > 1 - 1e-5 else round(share, 7)
