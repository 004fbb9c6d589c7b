"""A real `state`, to stand beside the editor."""

from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bots.hosting.trial import players_in
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.strategies import DEFAULT_STRATEGY
from matches.game.table import offline_table

DECK = (4, -2, 7, 5, 1, -3, 8, 2, 6, -1, 3)
BIDS = ((5, 6), (4, 2), (10, 8))
MEANINGS: dict[tuple[str | int, ...], StrOrPromise] = {
    ("you", "hand"): _("Your cards. Return one of them."),
    ("stake",): _(
        "The prize plus the pot. The highest bid takes it, or the lowest if it is negative."
    ),
    ("round",): _("This round, from 1 to 11."),
    ("prizes_left",): _("The prizes still to come. Nobody knows their order."),
    ("you", "seat"): _("Your position in the lists of seats and bids."),
    ("seats", 1, "hand"): _("Another player’s cards."),
    ("seats", 1, "score"): _("Another player’s score."),
    ("rounds", -1, "bids"): _("The previous round’s bids, by seat. Equal bids cancel."),
    ("rounds", -1, "stake"): _("The previous round’s stake."),
    ("rounds", -1, "taker"): _(
        # Translators: None is a word of Python, and stays.
        "The seat that took that stake. None means that it went into the pot."
    ),
}


class Row(NamedTuple):
    expression: str
    value: str
    meaning: StrOrPromise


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
