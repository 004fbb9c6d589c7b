"""A season, read for people: the table, and why each entrant lost what it lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import Any

from bots.league.entrants import Entrant
from bots.league.season import Meeting, Season
from bots.league.standings import Standing, standings


@dataclass
class Results:
    season: Season
    flags: Mapping[str, list[str]]
    remarks: Sequence[str] = ()
    yardsticks: Sequence[str] = ()
    """What followed `--with`."""

    def __post_init__(self) -> None:
        self.terms = self.season.terms
        self.entrants = {name: side.entrant for name, side in self.season.sides.items()}

    @cached_property
    def standings(self) -> list[Standing]:
        return standings({n: self.season.totals[n] for n in self.entrants}, self.terms.decks)

    def as_json(self) -> dict[str, Any]:
        def about(entrant: Entrant) -> dict[str, Any]:
            known = {"id": entrant.id, "file": entrant.file, "late": entrant.late}
            return known | {"flags": self.flags[entrant.name], "notes": list(entrant.notes)}

        return {
            "seed": self.terms.seed,
            "games": self.terms.games,
            "standings": [row._asdict() | about(self.entrants[row.name]) for row in self.standings],
            "not_loaded": [
                {"name": each.name, "reason": each.problem} | about(each)
                for each in self.season.not_loaded
            ],
            "remarks": list(self.remarks),
        }

    def notes(self, entrant: Entrant) -> list[str]:
        """What a teacher should look at."""
        name, record = entrant.name, self.season.totals[entrant.name]
        if entrant.problem:
            return [f"Not loaded. {entrant.problem}", *entrant.notes]
        faults = [f"It {fault.what}" for fault in record.first_faults[:1]]
        notes = [*entrant.notes, *self.flags[name], *faults, self.giving_up(name)]
        if record.random_share == 1:
            notes.append("It played no card of its own, so it has no score.")
        elif record.random_share >= 0.1:
            notes.append(f"{floor(100 * record.random_share)}% of its cards were random ones.")
        return list(filter(None, notes))

    def all_notes(self) -> list[tuple[str, str]]:
        """Names and notes, with those that were not loaded first."""
        entrants = [*self.season.not_loaded, *(self.entrants[row.name] for row in self.standings)]
        return [(each.name, note) for each in entrants for note in self.notes(each)]

    def giving_up(self, name: str) -> str:
        """Whether, and how far, the league stopped asking this bot."""
        if self.season.sides[name].trial == "failed":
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
