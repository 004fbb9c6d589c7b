"""A real `state`, to stand beside the editor."""

from functools import cache
from typing import Any, NamedTuple

from bots.hosting.trial import players_in
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.strategies import DEFAULT_STRATEGY
from matches.game.table import offline_table

DECK = (4, -2, 7, 5, 1, -3, 8, 2, 6, -1, 3)
BIDS = ((5, 6), (4, 2), (10, 8))
MEANINGS: dict[tuple[str | int, ...], str] = {
    ("you", "hand"): "Your cards. Return one of them.",
    (
        "stake",
    ): "The prize plus the pot. The highest bid takes it, or the lowest if it is negative.",
    ("round",): "There are 11.",
    ("prizes_left",): "Still to come, in an order that nobody knows.",
    ("you", "seat"): "Your place in seats, and in each round’s bids.",
    ("seats", 1, "hand"): "Everybody’s cards are in view.",
    ("seats", 1, "score"): "And their points.",
    ("rounds", -1, "bids"): "The last round’s cards, by seat. Equal ones cancel.",
    ("rounds", -1, "stake"): "What they were bid for.",
    ("rounds", -1, "taker"): "The seat that took it. With None it went into the pot.",
}


class Row(NamedTuple):
    expression: str
    value: str
    meaning: str


@cache
def example_rows() -> list[Row]:
    game = Game.deal(2, DECK).play_rounds(BIDS)
    state = state_for(offline_table(game, players_in(DEFAULT_STRATEGY, 0)), 0)
    rows = []
    for path, meaning in MEANINGS.items():
        value: Any = state
        for step in path:
            value = value[step]
        expression = "state" + "".join(f"[{step!r}]" for step in path).replace("'", '"')
        rows.append(Row(expression, repr(value), meaning))
    return rows
