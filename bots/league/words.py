"""A league's results for a terminal."""

from bots.league.entrants import Entrant
from bots.league.records import Performance
from bots.league.results import Results
from bots.league.standings import Standing, games_by_wins, given_away
from matches.game.faults import state_note


def table_of(results: Results) -> str:
    rows = results.standings
    terms, width = results.terms, max(len("Groups"), *(len(" ".join(row.groups)) for row in rows))
    lines = [
        f"Games a pair: {terms.games:,}. Seed: {terms.seed}. A draw is worth half a win.",
        "",
        # Names come last, since a terminal gives the letters of each script a width of their own.
        "Rank   Score    95% interval     Won   Drawn    Lost  Faults"
        f"  {'Groups':{width}}  Entrant",
    ]
    for row in rows:
        figures = f"{_figures(row)}{row.faults:8,}  {' '.join(row.groups):{width}}"
        lines.append(f"{figures}  {_who(results.entrants[row.name])}")
    for entrant in results.season.not_loaded:
        lines.append(f"{'-':>4}  {'not loaded':{56 + width}}  {_who(entrant)}")
    lines += ["", "Entrants that share a letter cannot be told apart by these games."]
    notes = [*results.remarks, *(f"{name}: {note}" for name, note in results.all_notes())]
    return "\n".join(map(plain, [*lines, *([""] if notes else []), *notes]))


def _who(entrant: Entrant) -> str:
    about = ", ".join(filter(None, [entrant.file, "late" if entrant.late else ""]))
    return f"{entrant.name} [{about}]" if about else entrant.name


def _figures(row: Standing) -> str:
    if row.all_random:
        return f"{'-':>4}  {'played at random throughout':46}"
    counts = "".join(f"{count:8,}" for count in (row.won, row.drawn, row.lost))
    return f"{row.rank:4}  {row.score:6.1%}  {_span(row.low, row.high)}{counts}"


def verdict_on(results: Results, name: str, graded: Performance | None = None) -> str:
    record, terms, entrant = results.season.totals[name], results.terms, results.entrants[name]
    lines = [
        f"The bot is {entrant.file}.",
        *entrant.notes,
        f"Games against each: {terms.games:,}. Seed: {terms.seed}. A draw is worth half a win.",
        "",
    ]
    if record.random_share == 1:
        lines += ["It played at random throughout, so it has no score.", ""]
    else:
        meetings = results.meetings(name)
        width = max(len("Against"), *(len(meeting.opponent) for meeting in meetings))
        lines.append(f"{'Against':{width}}   Score    95% interval")
        lines += [f"{m.opponent:{width}}  {m.score:6.1%}  {_span(m.low, m.high)}" for m in meetings]
        lines += ["", *([*_grade(graded), ""] if graded else [])]
    for what, traceback, state in record.first_faults:
        lines += [f"In round {state['round']}, it {what}", *traceback.splitlines()]
        lines += [*state_note(state).splitlines(), ""]
    lines += [f"The league will flag this: {flag}" for flag in results.flags[name]]
    lines += filter(None, [results.giving_up(name)])
    if record.faults:
        lines.append(f"Not ready: {record.faults:,} of its moves were replaced by a random card.")
    else:
        lines.append(
            f"Ready: it loads, and made no fault in {record.games:,} games. Its slowest move took "
            f"{record.slowest_ms:,.1f} ms of {terms.move_ms:,}."
        )
    return "\n".join(map(plain, lines))


def _grade(graded: Performance) -> list[str]:
    mean, low, high = given_away(graded)
    needed = games_by_wins(graded)
    return [
        f"Grade: its bids give away {mean:.1%} of winning chance a game "
        f"(95% interval: {_span(low, high).strip()}).",
        f"That is over {graded.games:,} games against perfect, which gives away none. A game "
        "starts at 50%.",
        *([f"Counting wins would take about {needed:,} games to be as sure."] if needed else []),
    ]


def plain(text: str) -> str:
    """With control characters spelt out, so that a name or a message cannot redraw the screen."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _span(low: float, high: float) -> str:
    return f"{low * 100:.1f} to {high:.1%}".rjust(14)
