"""Reading the name of a house strategy, the same way at a live table and offline."""

import unicodedata

from matches.game.strategies import STRATEGIES


def read_strategy(typed: str) -> str | None:
    """The strategy with that name or difficulty, in any letter case or width."""
    wanted = _letters(typed)
    for name, strategy in STRATEGIES.items():
        if wanted and wanted in (_letters(name), _letters(strategy.difficulty)):
            return name
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
