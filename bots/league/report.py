"""The files that a league leaves. Each page carries its own styles, so it can be sent alone."""

import base64
import json
import re
import shlex
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bots.league.entrants import Entrant, LeagueError
from bots.league.results import Results
from matches.game.words import numeral, signed
from matches.spreadsheets import write_csv

# A wheel carries static/ inside the config package, and a checkout keeps it beside.
_ROOT = Path(__file__).resolve().parents[2]
STATIC = next(p for p in (_ROOT / "config/bundled/static", _ROOT / "static") if p.is_dir())
SITE_STYLES = ("tokens.css", "base.css", "components.css")
MARK = '<meta name="generator" content="Lantern Auction">'
COLUMNS = ("name", "rank", "score", "low", "high", "won", "drawn", "lost", "faults", "groups")


def write_report(results: Results, out: Path) -> None:
    table, not_loaded = results.standings, results.season.not_loaded
    bots = [row for row in table if results.entrants[row.name].bot]
    pages = _page_names([*(row.name for row in bots), *(each.name for each in not_loaded)])
    templates = _templates(results)

    def write(path: str, template: str, **context: object) -> None:
        _write(out / path, templates.get_template(template).render(table=table, **context))

    with _saying_why_not():
        (out / "entrants").mkdir(parents=True, exist_ok=True)
        for page in (out / "entrants").glob("*.html"):  # an earlier run's might be sent by mistake
            if MARK in page.read_text("utf-8", "replace"):
                page.unlink()
        _write(out / "results.json", json.dumps(results.as_json(), indent=1))
        with (out / "standings.csv").open("w", encoding="utf-8", errors="replace", newline="") as f:
            write_csv(f, [*COLUMNS, "notes", "id", "file", "late"], _grade_sheet(results))
        write("index.html", "index.html", pages=pages, options=_options(results))
        for row in bots:
            write(pages[row.name], "entrant.html", entrant=results.entrants[row.name], standing=row)
        for each in not_loaded:
            write(pages[each.name], "not_loaded.html", entrant=each)


def write_page(results: Results, name: str, path: Path) -> None:
    """One entrant's page, with no place in any table."""
    template = _templates(results).get_template("entrant.html")
    with _saying_why_not():
        _write(path, template.render(entrant=results.entrants[name], standing=None))


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _saying_why_not() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise LeagueError(f"The report was not written. {where}{error.strerror}.") from error


def _grade_sheet(results: Results) -> Iterator[list[object]]:
    """Those that did not load are on it too, so that nobody goes missing."""

    def line(entrant: Entrant, cells: dict[str, object]) -> list[object]:
        notes = ["A house strategy"] if entrant.is_house else results.notes(entrant)
        # A number must stay one, for a course site to match it when the sheet is uploaded.
        is_number = entrant.id and re.fullmatch(r"[1-9][0-9]{0,10}", entrant.id)
        return [
            entrant.name,
            *map(cells.get, COLUMNS[1:]),
            " ".join(note if note.endswith((".", "?")) else f"{note}." for note in notes),
            int(is_number[0]) if is_number else entrant.id,
            entrant.file,
            entrant.late,
        ]

    for row in results.standings:
        earned = {name: round(getattr(row, name), 4) for name in COLUMNS[1:8]}
        cells = {"faults": row.faults, "groups": " ".join(row.groups)}
        yield line(results.entrants[row.name], cells if row.all_random else cells | earned)
    for entrant in results.season.not_loaded:
        yield line(entrant, {})


def _options(results: Results) -> Iterator[str]:
    terms = results.terms
    for name in ("seed", "games", "move_ms", "memory_mb", "disk_mb"):
        yield f"--{name.replace('_', '-')} {getattr(terms, name)}"
    if terms.allows_network:
        yield "--allow-network"
    if not terms.confined:
        yield "--unconfined"
    for flag, words in (("--env", terms.environment), ("--with", results.yardsticks)):
        if words:
            yield shlex.join([flag, *words])


def _page_names(names: list[str]) -> dict[str, str]:
    """Safe on any system, and distinct even where letter case is not."""
    pages: dict[str, str] = {}
    for name in sorted(names):
        words = "".join(char if _is_in_a_word(char) else " " for char in name).split()
        stem = "-".join(words).lower()[:60] or "entrant"
        while f"entrants/{stem}.html" in pages.values():
            stem += "_"
        pages[name] = f"entrants/{stem}.html"
    return pages


def _is_in_a_word(char: str) -> bool:
    """Marks count, since many scripts write their vowels with them."""
    return char.isalnum() or char == "_" or unicodedata.category(char).startswith("M")


def _templates(results: Results) -> Environment:
    templates = Environment(
        loader=PackageLoader("bots.league", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "signed": signed,
        "numeral": numeral,
        "percent": lambda share, places=1: f"{share * 100:.{places}f}",
        "thousands": "{:,}".format,
        "json": json.dumps,
    }
    templates.globals |= {
        "results": results,
        "terms": results.terms,
        "site_styles": "".join((STATIC / "css" / name).read_text("utf-8") for name in SITE_STYLES),
        "lantern": base64.b64encode((STATIC / "img/lantern.svg").read_bytes()).decode(),
    }
    return templates
