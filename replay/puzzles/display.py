"""A table that no stored match stands behind: a puzzle, or a match tried again."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext

from matches.display.live_table import LiveTable
from matches.display.words import either
from matches.game.grades import GradedCard
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.strategies import STRATEGIES
from matches.game.table import Player, offline_table
from matches.identity.names import distinct_name
from matches.refusals import BadRequest
from replay.puzzles.attempts import strategy_for
from replay.puzzles.daily import Puzzle
from replay.review.lessons import Bars, bars_of
from replay.review.reasons import Reason, exact_reason


class Answer(NamedTuple):
    choice: GradedCard
    reason: Reason
    bars: Bars

    @property
    def is_right(self) -> bool:
        return not self.choice.is_mistake


def table_against_bots(game: Game, seat: int, name: str, strategy: str = "") -> LiveTable:
    strategy = strategy or strategy_for(game)
    players = [Player(name, "human")]
    for _ in game.hands[1:]:
        bot_name = distinct_name(STRATEGIES[strategy].bot_name, (each.name for each in players))
        players.append(Player(bot_name, "bot", strategy=strategy))
    players.insert(seat, players.pop(0))
    return LiveTable(state_for(offline_table(game, tuple(players)), seat))


def answer_to(puzzle: Puzzle, card: int) -> Answer:
    """After a right card, it explains the wrong one that is most tempting."""
    options = puzzle.options
    wrong = filter(options.is_mistake, options.hand)
    tempting = min(wrong, key=lambda each: abs(each - puzzle.obvious_card))
    worse = card if options.is_mistake(card) else tempting
    better = card if options.mix[card] else options.best
    reason = exact_reason(puzzle.game, puzzle.seat, options, worse, better)
    return Answer(GradedCard(puzzle.game.stake, card, options), reason, bars_of(options, card))


def card_from(typed: str | None, hand: Sequence[int]) -> int:
    if typed is None or typed not in map(str, hand):
        raise BadRequest(gettext("Choose one of your cards: %(cards)s.") % {"cards": either(hand)})
    return int(typed)


def asking_again(response: HttpResponse) -> HttpResponse:
    """For a page that waits for the worker. It reloads itself, with or without JavaScript."""
    response["Refresh"] = "1"
    return response
