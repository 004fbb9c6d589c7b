"""A whole league: a short trial for each bot, then every pairing, shared out among referees."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from bots.league.entrants import Entrant, NotLoaded, Terms
from bots.league.pool import Play, referees
from bots.league.records import EXAMPLES, LostGame, Record
from bots.league.referee import Leg
from bots.league.standings import score_interval
from matches.runtime.pools import safe_path, usable_cores

TRIAL_GAMES = 2


class Meeting(NamedTuple):
    opponent: str
    score: float
    low: float
    high: float
    won: int
    drawn: int
    lost: int


class Defeats(NamedTuple):
    score: float
    opponent: str
    games: list[LostGame]


@dataclass
class Season:
    terms: Terms
    entrants: list[Entrant] = field(default_factory=list)
    not_loaded: list[NotLoaded] = field(default_factory=list)
    benched: set[str] = field(default_factory=set)
    """Those given up on in their trial. They play random cards throughout."""
    hanging: set[str] = field(default_factory=set)
    """Those that had to be stopped in their trial. They get no more overtime."""
    totals: dict[str, Record] = field(default_factory=lambda: defaultdict(Record))
    against: dict[str, dict[str, Meeting]] = field(default_factory=lambda: defaultdict(dict))
    defeats: dict[str, list[Defeats]] = field(default_factory=lambda: defaultdict(list))
    """By each entrant's worst opponents, the very worst first."""

    def add_meeting(self, name: str, opponent: str, legs: Sequence[Record]) -> None:
        both = Record()
        for leg in legs:
            both.add(leg)
        self.totals[name].add(both)
        low, high = score_interval(both, self.terms.decks)
        self.against[name][opponent] = Meeting(
            opponent, both.score, low, high, both.won, both.drawn, both.lost
        )
        if both.lost_games:
            defeats = [*self.defeats[name], Defeats(both.score, opponent, both.lost_games)]
            self.defeats[name] = sorted(defeats)[:EXAMPLES]


def play_season(
    found: Sequence[Entrant | NotLoaded],
    terms: Terms,
    scratch: Path,
    *,
    only_against_house: bool = False,
    cores: int | None = None,
) -> Season:
    season = Season(terms)
    with safe_path(), referees(cores or usable_cores(), most_legs=len(found) ** 2) as play:
        _hold_trials(season, found, scratch, play)
        pairs = [
            (one, other)
            for one, other in combinations(season.entrants, 2)
            if not only_against_house or one.is_house != other.is_house
        ]
        seatings = [seating for one, other in pairs for seating in ((one, other), (other, one))]
        known = frozenset(season.benched), frozenset(season.hanging)
        legs = [Leg(n, seating, terms, scratch, *known) for n, seating in enumerate(seatings)]
        played = play(legs, "Playing")
        for (one, other), out, back in zip(pairs, played, played, strict=True):
            season.add_meeting(one.name, other.name, [out[0], back[1]])
            season.add_meeting(other.name, one.name, [out[1], back[0]])
    return season


def _hold_trials(
    season: Season, found: Sequence[Entrant | NotLoaded], scratch: Path, play: Play
) -> None:
    """Finds the bots that cannot load, or never answer, before anybody has to wait for them."""
    bots = [each for each in found if isinstance(each, Entrant) and not each.is_house]
    terms = replace(season.terms, games=2 * TRIAL_GAMES)
    legs = [Leg(n, (bot, Entrant("random")), terms, scratch) for n, bot in enumerate(bots)]
    trials = {bot: each[0] for bot, each in zip(bots, play(legs, "Loading"), strict=True)}
    for each in found:
        if isinstance(each, NotLoaded):
            season.not_loaded.append(each)
        elif (trial := trials.get(each, Record())).load_error:
            season.not_loaded.append(NotLoaded(each.name, trial.load_error))
        else:
            season.entrants.append(each)
            if trial.has_hung:
                season.hanging.add(each.name)
            if trial.given_up:
                season.benched.add(each.name)
                season.totals[each.name].first_faults = trial.first_faults
