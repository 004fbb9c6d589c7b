"""The files that a league leaves. Each page carries its own styles, so it can be sent alone."""

import base64
import json
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bots.league.flags import hashes
from bots.league.results import Results
from bots.league.standings import Standing
from matches.game.words import numeral, signed
from matches.runtime.spreadsheets import write_csv

# A wheel carries static/ inside the config package, and a checkout keeps it beside.
_ROOT = Path(__file__).resolve().parents[2]
STATIC = next(p for p in (_ROOT / "config/bundled/static", _ROOT / "static") if p.is_dir())
SITE_STYLES = ("tokens.css", "base.css", "components.css")


def write_report(results: Results, out: Path) -> None:
    table, not_loaded = results.standings(), results.season.not_loaded
    bots = [row for row in table if not results.entrants[row.name].is_house]
    pages = _page_names([*(row.name for row in bots), *(each.name for each in not_loaded)])
    files = {name: hashes(entrant) for name, entrant in results.entrants.items()}
    (out / "entrants").mkdir(parents=True, exist_ok=True)
    templates = _templates(results)

    def write(path: str, template: str, **context: object) -> None:
        page = templates.get_template(template).render(table=table, files=files, **context)
        (out / path).write_text(page, encoding="utf-8", errors="backslashreplace")

    write("index.html", "index.html", pages=pages)
    for row in bots:
        write(pages[row.name], "entrant.html", name=row.name, standing=row)
    for name, reason in not_loaded:
        write(pages[name], "not_loaded.html", name=name, reason=reason)
    (out / "results.json").write_text(json.dumps(results.as_json(), indent=1), encoding="utf-8")
    with (out / "standings.csv").open("w", encoding="utf-8", errors="replace", newline="") as file:
        write_csv(file, [*Standing._fields, "notes"], _grade_sheet(results, table))


def write_page(results: Results, name: str, path: Path) -> None:
    """One entrant's page, with no place in any table."""
    files = {name: hashes(results.entrants[name])}
    template = _templates(results).get_template("entrant.html")
    page = template.render(name=name, standing=None, files=files)
    path.write_text(page, encoding="utf-8", errors="backslashreplace")


def _grade_sheet(results: Results, table: list[Standing]) -> Iterable[list[object]]:
    """Those that did not load are on it too, so that nobody goes missing."""
    for row in table:
        cells = [round(cell, 4) if isinstance(cell, float) else cell for cell in row[:-1]]
        notes = " ".join(f"{note.removesuffix('.')}." for note in results.notes(row.name))
        is_house = results.entrants[row.name].is_house
        yield [*cells, " ".join(row.groups), "A house strategy." if is_house else notes]
    for name, reason in results.season.not_loaded:
        yield [name, *[None] * (len(Standing._fields) - 1), f"Not loaded. {reason}"]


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
