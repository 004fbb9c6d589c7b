"""A table that no stored match stands behind: a puzzle, or a match tried again."""

from typing import NamedTuple

from matches.display.live_table import LiveTable
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.strategies import STRATEGIES
from matches.game.table import Player, offline_table
from matches.identity.names import distinct_name
from replay.display.bars import Bars, bars_of, cost_in_words, good_cards_in_words
from replay.study.attempts import strategy_for
from replay.study.grades import Options
from replay.study.puzzles import Puzzle
from replay.study.reasons import why_worse


class Answer(NamedTuple):
    is_right: bool
    verdict: str
    why: str
    bars: Bars


def table_against_bots(game: Game, seat: int, name: str) -> LiveTable:
    strategy = strategy_for(game)
    players = [Player(name, "human")]
    for _ in game.hands[1:]:
        bot_name = distinct_name(STRATEGIES[strategy].bot_name, (each.name for each in players))
        players.append(Player(bot_name, "bot", strategy=strategy))
    players.insert(seat, players.pop(0))
    return LiveTable(state_for(offline_table(game, tuple(players)), seat))


def remark_on(card: int, options: Options) -> str:
    """Blank where no card was a mistake."""
    if options.is_mistake(card):
        cost = cost_in_words(options.cost(card))
        return f"Your {card} cost {cost}. {good_cards_in_words(options)}"
    return f"Your {card} was a good card." if options.matters else ""


def answer_to(puzzle: Puzzle, card: int) -> Answer:
    """A right card is explained against the wrong one that is most tempting."""
    options = puzzle.options
    is_right = not options.is_mistake(card)
    wrong = filter(options.is_mistake, options.hand)
    tempting = min(wrong, key=lambda each: abs(each - puzzle.obvious_card))
    worse, better = (tempting, card) if is_right else (card, options.best)
    why = why_worse(worse, better, puzzle.game, puzzle.their_options.mix)
    return Answer(is_right, remark_on(card, options), why, bars_of(options, card))
