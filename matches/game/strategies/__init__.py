"""The house strategies. To add one, write its function and list it in `STRATEGIES`.

The API, the simulator and the leaderboard all read that list.
"""

import unicodedata
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from matches.game.state import State
from matches.game.strategies.fixed import counter, random_card, rank_match
from matches.game.strategies.house import house
from matches.game.strategies.master import master
from matches.game.strategies.perfect import has_long_solve, perfect
from matches.game.words import gettext_noop


class Strategy(NamedTuple):
    choose: Callable[[State, Random], int]
    bot_name: str
    """What its bot is called at a table."""
    summary: str
    difficulty: str = ""
    """Another name that commands and the API take for it."""
    slow: bool = False
    """A slow strategy thinks in another process, where it cannot hold up the server."""
    thinks_long: Callable[[State], bool] = lambda state: False
    """Moves that take most of a second queue apart, where they hold up no other bot."""


STRATEGIES: dict[str, Strategy] = {
    "random": Strategy(random_card, gettext_noop("Firefly"), "Plays any card.", difficulty="Easy"),
    "rank-match": Strategy(rank_match, gettext_noop("Cricket"), "Bids what the stake is worth."),
    "counter": Strategy(counter, gettext_noop("Magpie"), "Bids one more than the stake is worth."),
    "house": Strategy(
        house, gettext_noop("Moth"), "Sensible, and not predictable.", difficulty="Normal"
    ),
    "master": Strategy(
        master,
        gettext_noop("Owl"),
        "Learns your habits and hides its own.",
        difficulty="Hard",
        slow=True,
    ),
    "perfect": Strategy(
        perfect,
        gettext_noop("Sphinx"),
        "Unbeatable in the long run at two seats, but uses nobody's habits.",
        slow=True,
        thinks_long=has_long_solve,
    ),
}
DEFAULT_STRATEGY = "house"


def read_strategy(typed: str) -> str | None:
    """The strategy with that name or difficulty, in any letter case or width."""
    wanted = _letters(typed)
    for name, strategy in STRATEGIES.items():
        if wanted and wanted in (_letters(name), _letters(strategy.difficulty)):
            return name
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
