"""The grades of a two-seat match, from its solution."""

from collections.abc import Iterable, Sequence

from matches.game.grades import Grade, Options
from matches.game.playback import view_of
from matches.game.rules import Game
from matches.game.solution.answers import FIRST_LIVE_ROUND, final_leads, solve

DIGITS = 6


def grades_through(games: Sequence[Game]) -> list[list[Grade]]:
    """By round and seat. `games` holds one match as each of its rounds opened."""
    early, late = games[: FIRST_LIVE_ROUND - 1], games[FIRST_LIVE_ROUND - 1 :]
    return [
        *([grade_of(game, seat) for seat in (0, 1)] for game in early),
        *([grade_of(game, seat, since=late[0]) for seat in (0, 1)] for game in late),
    ]


def grade_of(game: Game, seat: int, since: Game | None = None) -> Grade:
    """In the open round."""
    state = view_of(game, seat)
    solution = solve(state, since=view_of(since, seat) if since else None)
    grade: Grade = {
        "value": round(solution.value, DIGITS),
        "cards": _rounded(solution.cards.values()),
        "mix": _rounded(solution.mix.values()),
        "reply": _rounded(solution.reply.values()),
        "results": [_rounded(row.values()) for row in solution.results.values()],
    }
    if Options(game.hands[seat], grade).is_settled:
        leads = final_leads(state).values()
        grade["waste"] = [round(max(leads) - lead, 2) for lead in leads]
    return grade


def _rounded(values: Iterable[float]) -> list[float]:
    return [round(value, DIGITS) for value in values]
