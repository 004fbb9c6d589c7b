"""The grades of a two-seat match, from its solution."""

from matches.game.rules import Game
from matches.game.solution.answers import Solution, solve
from replay.playback import view_of
from replay.review.grades import Grade

DIGITS = 6


def grades_of(game: Game) -> list[Grade]:
    """Each seat's, in the open round."""
    return [_grade(solve(view_of(game, seat))) for seat in (0, 1)]


def chances_in(game: Game, bids: tuple[int, ...] | None = None) -> list[float]:
    """Each seat's result under perfect play: in the open round, or once those bids are shown."""
    solution = solve(view_of(game, 0))
    first = solution.results[bids[0]][bids[1]] if bids else solution.value
    return [round(first, DIGITS), round(1 - first, DIGITS)]


def _grade(solution: Solution) -> Grade:
    cards = [round(result, DIGITS) for result in solution.cards.values()]
    return {
        "value": round(solution.value, DIGITS),
        "cards": cards,
        "mix": [round(share, DIGITS) for share in solution.mix.values()],
        "noise": [0] * len(cards),
        "settled": solution.settled or set(cards) in ({0}, {1}),
    }
