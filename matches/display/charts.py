"""Charts drawn on the server: build a `LineChart` or a `HeatMap`, and print it in a template.

Places are percentages of the plot, so a chart fits any width while its text keeps its size.
The page needs css/charts.css.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from django.template.loader import render_to_string

from matches.display.words import decimal, numeral, signed
from matches.game.rules import CARDS, PRIZES

SHADES = 4
MOST_STEPS = 6
MOST_MARKERS = 24
# In the order of the seats, whose marks have the same shapes: circle, triangle, square, diamond.
MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M0-5 5 4H-5z",
    "M-3.5-3.5h7v7h-7z",
    "M0-5 5 0 0 5-5 0z",
)


def whole_number(value: float) -> str:
    return numeral(round(value))


class Point(NamedTuple):
    x: float
    y: float


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]


class Mark(NamedTuple):
    """A point to ring, with a word or two above the plot."""

    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Axis:
    """It runs from its first tick to its last. `write` words a value, for ticks and the table."""

    title: str
    ticks: Sequence[float]
    write: Callable[[float], str] = whole_number

    @classmethod
    def covering(
        cls, title: str, values: Iterable[float], write: Callable[[float], str] = whole_number
    ) -> Self:
        """An axis with a few round, whole ticks that take in all the values."""
        values = list(values) or [0]
        for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
            first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
            if last - first <= MOST_STEPS:
                break
        return cls(title, [tick * step for tick in range(first, max(last, first + 1) + 1)], write)

    def percent(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


class Line(NamedTuple):
    name: str
    path: str
    marker: str
    marked: Sequence[Point]


@dataclass(frozen=True)
class LineChart:
    """Up to four series. `summary` says what it shows to somebody who cannot see it."""

    title: str
    summary: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    mark: Mark | None = None

    def __str__(self) -> str:
        return render_to_string("matches/chart.html", {"chart": self})

    def x_ticks(self) -> list[tuple[float, str]]:
        return [(self.x.percent(tick), self.x.write(tick)) for tick in self.x.ticks]

    def y_ticks(self) -> list[tuple[float, str]]:
        return [(self._place(0, tick).y, self.y.write(tick)) for tick in self.y.ticks]

    def lines(self) -> list[Line]:
        lines = []
        for number, series in enumerate(self.series):
            places = [self._place(*point) for point in series.points]
            path = " ".join(f"{x:g},{y:g}" for x, y in places)
            marked = places if len(places) <= MOST_MARKERS else places[-1:]
            lines.append(Line(series.name, path, MARKERS[number], marked))
        return lines

    def ring(self) -> Point | None:
        return self._place(self.mark.x, self.mark.y) if self.mark else None

    def rows(self) -> list[tuple[str, list[str]]]:
        """The same figures as a table: a row for each x, a column for each series."""
        columns = [dict(series.points) for series in self.series]
        return [
            (self.x.write(x), [self.y.write(ys[x]) if x in ys else "" for ys in columns])
            for x in sorted({x for ys in columns for x in ys})
        ]

    def _place(self, x: float, y: float) -> Point:
        return Point(self.x.percent(x), round(100 - self.y.percent(y), 2))


class Cell(NamedTuple):
    times: float
    shade: int

    @property
    def label(self) -> str:
        """An average under one keeps a decimal, or a small room's map would be all rounding."""
        if 0 < round(self.times, 1) < 1:
            return decimal(self.times)
        return str(round(self.times) or "")


@dataclass(frozen=True)
class HeatMap:
    """How often each card was played for each stake. A row is shaded against its own favourite."""

    caption: str
    times: Mapping[int, Sequence[float]]
    """By `stake_row`, a count for each card."""

    cards = CARDS

    def __str__(self) -> str:
        return render_to_string("matches/heat_map.html", {"map": self})

    def rows(self) -> list[tuple[str, list[Cell]]]:
        rows = []
        for stake, counts in sorted(self.times.items(), reverse=True):
            cells = [Cell(n, math.ceil(SHADES * n / (max(counts) or 1))) for n in counts]
            rows.append(({PRIZES[0]: "≤ ", PRIZES[-1]: "≥ "}.get(stake, "") + signed(stake), cells))
        return rows


def stake_row(stake: int) -> int:
    """A stake that a pot has taken beyond any prize counts with the nearest."""
    return min(max(stake, PRIZES[0]), PRIZES[-1])
