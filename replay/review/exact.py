"""The grades of a two-seat match, from its solution."""

from collections.abc import Iterable

from matches.game.grades import Grade, Options
from matches.game.rules import Game
from matches.game.solution.answers import final_leads, solve
from replay.playback import view_of

DIGITS = 6


def grade_of(game: Game, seat: int) -> Grade:
    """In the open round."""
    state = view_of(game, seat)
    solution = solve(state)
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
