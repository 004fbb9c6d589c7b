"""CSV that a spreadsheet opens cleanly, and in which a name stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

# What a spreadsheet would run as a formula, with the full-width signs, or turn into a number.
NOT_TAKEN_FOR_TEXT = re.compile(r"[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]|\d[\d .,:/%eE+-]*$")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_csv(file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """`file` is a response, or a file opened as UTF-8 with `newline=""`."""
    # Without a byte-order mark, Excel garbles every name that is not ASCII.
    file.write("\ufeff")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(keep_as_text, header))
    writer.writerows(map(keep_as_text, row) for row in rows)


def keep_as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and NOT_TAKEN_FOR_TEXT.match(cell) else cell
