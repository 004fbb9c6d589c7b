"""Grades at three or four seats, from public facts alone.

The rest of the match is played out many times, on shuffled prizes, as the master imagines it: in
each ending a seat keeps to one style, drawn by how well it explains the seat's bids so far. All
that a review says of one bid comes from one set of endings, so no two of its figures disagree.
"""

from functools import cached_property

import numpy as np

from matches.game.arrays import Ints
from matches.game.grades import Grade, Options
from matches.game.rules import Game
from matches.game.secrecy import round_state
from matches.game.strategies.master.endings import Endings, play_endings
from matches.game.strategies.master.styles import draw_styles
from replay.review.certainty import Position, may_lose, may_win
from replay.review.reasons import Case, Reason, reason_from

ENDINGS = 1_500
STANDARD_ERRORS = 3
"""More than the usual two, since the best card is itself the luckiest of up to eleven."""


class Sample:
    """One seat tries each of its cards in the open round, and then keeps to its own style."""

    def __init__(self, game: Game, seat: int, rng: np.random.Generator) -> None:
        self._game, self._seat, self._hand = game, seat, game.hands[seat]
        self.endings = _imagine(game, rng, trying=seat)
        self._wins = _wins(self.endings, seat)

    @cached_property
    def grade(self) -> Grade:
        chances = _chances(self._wins, self._game, self._seat)
        grade: Grade = {
            "value": max(chances),
            "cards": chances,
            "noise": round(_noise(self._wins), 4),
        }
        if Options(self._hand, grade).is_settled:
            scores = self.endings.scores[self._seat]
            waste = scores.mean(axis=1).max() - scores.mean(axis=1)
            grade["waste"] = np.where(waste > _noise(scores), waste, 0).round(2).tolist()
        return grade

    def reason_against(self, card: int, seat: int) -> Reason | None:
        """None unless it is a mistake. `seat` is the sample's own, or one in the same position."""
        options = Options(self._hand, self.grade)
        if not options.is_mistake(card):
            return None
        others = np.delete(self.endings.opening_bids[:, 0], self._seat, axis=0).T.tolist()
        wins = (self._wins[self._hand.index(each)].tolist() for each in (card, options.best))
        endings = zip(others, *wins, strict=True)
        cases = [Case(1 / ENDINGS, tuple(bids), *after) for bids, *after in endings]
        reason = reason_from(cases, self._game.stake, seat, card, options.best)
        for outcome in (reason["worse"], reason["better"]):
            outcome["chance"] = _unproven(outcome["chance"], reason["share"] * ENDINGS)
        return reason


def closing_chances(game: Game, rng: np.random.Generator) -> list[float]:
    """After the last round that was played, with any next prize still face down."""
    endings = _imagine(game, rng)
    return [_chances(_wins(endings, seat), game, seat)[0] for seat in range(len(game.hands))]


def _imagine(game: Game, rng: np.random.Generator, trying: int | None = None) -> Endings:
    """A seat that is `trying` its cards has seen the prize."""
    rounds = [round_state(resolved) for resolved in game.rounds]
    style = np.array([draw_styles(rounds, seat, ENDINGS, rng) for seat in range(len(game.hands))])
    unseen = sorted(game.deck[len(rounds) + (trying is not None) :])
    decks = rng.permuted(np.tile(np.array(unseen, dtype=int), (ENDINGS, 1)), axis=1)
    if trying is not None:
        decks = np.insert(decks, 0, game.prize, axis=1)
    return play_endings(game.hands, game.scores, game.pot, decks, style, rng, trying)


def _wins(endings: Endings, seat: int) -> Ints:
    """By card tried and ending. A shared win is a win."""
    wins: Ints = (endings.scores[seat] == endings.scores.max(axis=0)).astype(int)
    return wins


def _chances(wins: Ints, game: Game, seat: int) -> list[float]:
    """Exactly 0 or 1 only if no ending at all says otherwise."""
    if not wins.any() and not may_win(Position.of(game), seat):
        return [0.0] * len(wins)
    if wins.all() and not may_lose(Position.of(game), seat):
        return [1.0] * len(wins)
    return [_unproven(share, ENDINGS) for share in wins.mean(axis=1).tolist()]


def _unproven(share: float, endings: float) -> float:
    """Half a win and half a loss keep a result that is only likely off 0 and 1."""
    return round((share * endings + 0.5) / (endings + 1), 4)


def _noise(results: Ints) -> float:
    """The most of any card's gap to the best that could be luck."""
    gaps = results[results.mean(axis=1).argmax()] - results
    return float(STANDARD_ERRORS * gaps.std(axis=1).max() / ENDINGS**0.5)
