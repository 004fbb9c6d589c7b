"""CSV that a spreadsheet opens cleanly, and in which a name stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from types import SimpleNamespace
from typing import Protocol

# What a spreadsheet would run as a formula, with the full-width signs, or turn into a number.
NOT_TAKEN_FOR_TEXT = re.compile(r"[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]|\d[\d .,:/%eE+-]*$")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_csv(file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """`file` is a response, or a file opened as UTF-8 with `newline=""`."""
    for line in csv_lines(header, rows):
        file.write(line)


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    # Without a byte-order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff"
    # `writerow` returns whatever its file's `write` does, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC)
    for row in chain([header], rows):
        yield writer.writerow(map(keep_as_text, row))


def keep_as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and NOT_TAKEN_FOR_TEXT.match(cell) else cell
