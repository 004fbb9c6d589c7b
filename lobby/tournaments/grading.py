"""Grades for a tournament's two-seat matches. The module that `GRADER` names works them out."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from lobby.tournaments.overview import Overview, TableState
from matches.game.grades import Grade


class Grader(Protocol):
    """It passes over a match that is still in play."""

    def ask_later(self, asker: str, codes: Sequence[str]) -> int:
        """Have these graded in the background. Returns how many are still to do."""

    def work_through(self, codes: Sequence[str], until: float) -> None:
        """Grade what is lacking, until that `time.monotonic()`."""

    def grades_of(self, codes: Sequence[str]) -> dict[str, list[list[Grade]]]:
        """By code, round and seat, for those that have been graded."""


def grader() -> Grader:
    return cast(Grader, import_module(settings.GRADER))


def can_grade(table: TableState) -> bool:
    """Only two seats are solved."""
    return len(table.seating) == 2 and not table.is_live


def duels(overview: Overview) -> list[TableState]:
    """The matches that can be graded, oldest first."""
    return list(filter(can_grade, overview.all_tables()))


def codes_of(tables: Sequence[TableState]) -> list[str]:
    return [str(table.code) for table in tables]


def ask_later(overview: Overview, tables: Sequence[TableState]) -> int:
    return grader().ask_later(f"tournament {overview.tournament.code}", codes_of(tables))
