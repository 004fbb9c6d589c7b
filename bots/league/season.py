"""A whole league: a short trial for each bot, then every pairing, shared out among referees."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from bots.confinement import Reach
from bots.league import referee
from bots.league.entrants import Entrant, Terms
from bots.league.grading import GradedBid
from bots.league.pool import Referees
from bots.league.records import EXAMPLES, LostGame, Performance
from bots.league.referee import Leg, Side
from bots.league.standings import score_interval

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


class Lesson(NamedTuple):
    opponent: str
    lost: LostGame
    bids: list[GradedBid]


@dataclass
class Season:
    terms: Terms
    sides: dict[str, Side] = field(default_factory=dict)
    """Those that play, by name."""
    not_loaded: list[Entrant] = field(default_factory=list)
    totals: dict[str, Performance] = field(default_factory=lambda: defaultdict(Performance))
    against: dict[str, dict[str, Meeting]] = field(default_factory=lambda: defaultdict(dict))
    defeats: dict[str, list[Defeats]] = field(default_factory=lambda: defaultdict(list))
    """By each entrant's worst opponents, the very worst first."""
    lessons: dict[str, list[Lesson]] = field(default_factory=lambda: defaultdict(list))

    def add_meeting(self, name: str, opponent: str, both: Performance) -> None:
        self.totals[name].add(both)
        low, high = score_interval(both, self.terms.decks)
        self.against[name][opponent] = Meeting(
            opponent, both.score, low, high, both.won, both.drawn, both.lost
        )
        if both.lost_games:
            defeats = [*self.defeats[name], Defeats(both.score, opponent, both.lost_games)]
            self.defeats[name] = sorted(defeats)[:EXAMPLES]

    def lost_games(self, name: str) -> list[tuple[str, LostGame]]:
        """One against each of its worst opponents, before a second against any."""
        lost = [
            # Every pair meets the same decks, so each opponent's games start from another.
            ((number - place) % len(games), opponent, game)
            for place, (_, opponent, games) in enumerate(self.defeats[name])
            for number, game in enumerate(games)
        ]
        return [each[1:] for each in sorted(lost, key=lambda each: each[0])[:EXAMPLES]]


class Director:
    """Has the referees play each stage, and keeps what they find in `season`."""

    def __init__(
        self, referees: Referees, terms: Terms, reach: Reach | None, scratch: Path
    ) -> None:
        self.season = Season(terms)
        self._referees, self._reach, self._scratch = referees, reach, scratch

    def hold_trials(self, entrants: Sequence[Entrant]) -> None:
        """Finds the bots that cannot load, or never answer, before anybody waits for them."""
        season, bots = self.season, [each for each in entrants if each.bot]
        terms = replace(season.terms, games=2 * TRIAL_GAMES)
        seatings = [(Side(bot), Side(Entrant("random"))) for bot in bots]
        played = self._play(seatings, terms, "Loading")
        trials = {bot.name: each[0] for bot, each in zip(bots, played, strict=True)}
        for each in entrants:
            trial = trials.get(each.name, Performance())
            if problem := each.problem or trial.load_error:
                season.not_loaded.append(replace(each, problem=problem))
            elif trial.given_up:
                season.sides[each.name] = Side(each, "failed")
                season.totals[each.name].first_faults = trial.first_faults
            else:
                season.sides[each.name] = Side(each, "hung" if trial.has_hung else "passed")
            season.totals[each.name].printed = trial.printed

    def play(self, pairs: Iterable[tuple[str, str]]) -> None:
        season = self.season
        sides = [(season.sides[one], season.sides[other]) for one, other in pairs]
        for pair, records in zip(sides, self._meet(sides, season.terms, "Playing"), strict=True):
            one, other = (side.entrant.name for side in pair)
            season.add_meeting(one, other, records[0])
            season.add_meeting(other, one, records[1])

    def grade(self, name: str, games: int) -> Performance:
        """Against `perfect`, where what its bids cost is just what it scores under a half."""
        pair = self.season.sides[name], Side(Entrant("perfect"))
        terms = replace(self.season.terms, games=games)
        [(record, _)] = self._meet([pair], terms, "Grading", is_graded=True)
        return record

    def study_lost_games(self, names: Iterable[str]) -> None:
        lost = [(name, *each) for name in names for each in self.season.lost_games(name)]
        graded = self._referees.map(referee.grade, [each[2] for each in lost], "Marking", len(lost))
        for (name, opponent, game), bids in zip(lost, graded, strict=True):
            self.season.lessons[name].append(Lesson(opponent, game, bids))

    def _meet(
        self, pairs: Sequence[tuple[Side, Side]], terms: Terms, doing: str, is_graded: bool = False
    ) -> Iterator[list[Performance]]:
        """Each pair's records, over a leg in either seating."""
        seatings = [seating for one, other in pairs for seating in ((one, other), (other, one))]
        played = self._play(seatings, terms, doing, is_graded)
        for out, back in zip(played, played, strict=True):
            out[0].add(back[1])
            out[1].add(back[0])
            yield out

    def _play(
        self,
        seatings: Sequence[tuple[Side, Side]],
        terms: Terms,
        doing: str,
        is_graded: bool = False,
    ) -> Iterator[list[Performance]]:
        legs = (Leg(sides, terms, self._reach, self._scratch, is_graded) for sides in seatings)
        return self._referees.map(referee.play_leg, legs, doing, len(seatings) * terms.decks)
