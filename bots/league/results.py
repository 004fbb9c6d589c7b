"""A season, read for people: the table, and why each entrant lost what it lost."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from bots.league.flags import flags_for
from bots.league.records import EXAMPLES, LostGame
from bots.league.season import Meeting, Season
from bots.league.standings import Standing, standings
from matches.game.rules import PRIZES
from matches.game.words import signed


class StakeRow(NamedTuple):
    label: str
    rounds: int
    own_card: float
    other_card: float
    took: float
    tied: float
    net: float
    """Points a game that it gained on its opponents at this stake."""


class Results:
    def __init__(self, season: Season) -> None:
        self.season, self.terms = season, season.terms
        self.entrants = {entrant.name: entrant for entrant in season.entrants}
        self.flags = flags_for(season.entrants)

    def standings(self) -> list[Standing]:
        return standings({n: self.season.totals[n] for n in self.entrants}, self.terms.decks)

    def as_json(self) -> dict[str, Any]:
        return {
            "seed": self.terms.seed,
            "games": self.terms.games,
            "standings": [s._asdict() | {"flags": self.flags[s.name]} for s in self.standings()],
            "not_loaded": [each._asdict() for each in self.season.not_loaded],
        }

    def notes(self, name: str) -> list[str]:
        """What a teacher should look at: its flags, its first fault, and any giving up."""
        faults = [f"It {fault.what}" for fault in self.season.totals[name].first_faults[:1]]
        return list(filter(None, [*self.flags[name], *faults, self.giving_up(name)]))

    def all_notes(self) -> list[tuple[str, str]]:
        """Names and notes, with those that were not loaded first."""
        return [
            *((name, f"Not loaded. {reason}") for name, reason in self.season.not_loaded),
            *((row.name, note) for row in self.standings() for note in self.notes(row.name)),
        ]

    def giving_up(self, name: str) -> str:
        """Whether, and how far, the league stopped asking this bot."""
        if name in self.season.benched:
            return (
                "It kept timing out or crashing in its trial, so every card was played at random."
            )
        if legs := self.season.totals[name].given_up:
            return (
                f"In {legs} of its {2 * (len(self.entrants) - 1)} legs it kept timing out or "
                "crashing, and the rest of the leg was played at random."
            )
        return ""

    def meetings(self, name: str) -> list[Meeting]:
        """The worst first."""
        return sorted(self.season.against[name].values(), key=lambda meeting: meeting.score)

    def lost_games(self, name: str) -> list[tuple[str, LostGame]]:
        """One against each of its worst opponents, before a second against any."""
        lost = [
            (number, opponent, game)
            for _, opponent, games in self.season.defeats[name]
            for number, game in enumerate(games)
        ]
        return [each[1:] for each in sorted(lost, key=lambda each: each[0])[:EXAMPLES]]

    def stakes(self, name: str) -> list[StakeRow]:
        record = self.season.totals[name]
        # A pot can carry a stake beyond any prize. Those are few, and share a row at either end.
        least, most = PRIZES[0] - 1, PRIZES[-1] + 1
        sums: dict[int, Counter[str]] = defaultdict(Counter)
        for (stake, what), amount in record.by_stake.items():
            row = sums[min(max(stake, least), most)]
            row[what] += amount
            row["net"] += stake * amount * ((what == "took") - (what == "left"))
        rows = []
        for stake, row in sorted(sums.items()):
            rounds = row["took"] + row["left"] + row["tied"]
            label = signed(stake) + {least: " or less", most: " or more"}.get(stake, "")
            means = (row[what] / rounds for what in ("own_cards", "other_cards", "took", "tied"))
            rows.append(StakeRow._make([label, rounds, *means, row["net"] / record.games]))
        return rows
