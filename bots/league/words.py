"""A league's results for a terminal."""

from bots.league.results import Results
from matches.game.faults import state_note


def table_of(results: Results) -> str:
    rows = results.standings()
    terms, width = results.terms, max(len("Groups"), *(len(" ".join(row.groups)) for row in rows))
    lines = [
        f"Games a pair: {terms.games:,}. Seed: {terms.seed}. A draw is worth half a win.",
        "",
        # Names come last, since a terminal gives the letters of each script a width of their own.
        "Rank   Score    95% interval     Won   Drawn    Lost  Faults"
        f"  {'Groups':{width}}  Entrant",
    ]
    for row in rows:
        counts = "".join(f"{count:8,}" for count in (row.won, row.drawn, row.lost, row.faults))
        lines.append(
            f"{row.rank:4}  {row.score:6.1%}  {_span(row.low, row.high)}"
            f"{counts}  {' '.join(row.groups):{width}}  {plain(row.name)}"
        )
    lines += ["", "Entrants that share a letter cannot be told apart by these games."]
    notes = [f"{name}: {note}" for name, note in results.all_notes()]
    return "\n".join([*lines, *([""] if notes else []), *map(plain, notes)])


def verdict_on(results: Results, name: str) -> str:
    record, terms = results.season.totals[name], results.terms
    meetings = results.meetings(name)
    width = max(len("Against"), *(len(meeting.opponent) for meeting in meetings))
    lines = [
        f"Games against each: {terms.games:,}. Seed: {terms.seed}. A draw is worth half a win.",
        "",
        f"{'Against':{width}}   Score    95% interval",
        *(f"{m.opponent:{width}}  {m.score:6.1%}  {_span(m.low, m.high)}" for m in meetings),
        "",
    ]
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


def plain(text: str) -> str:
    """With control characters spelt out, so that a name or a message cannot redraw the screen."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _span(low: float, high: float) -> str:
    return f"{low * 100:.1f} to {high:.1%}".rjust(14)
