"""The house bots as characters, in the order in which a player is to beat them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from matches.display.words import player_name
from matches.game.strategies import STRATEGIES


class HouseBot(NamedTuple):
    strategy: str
    drawing: str
    """Its head, in `static/img/faces.svg`."""
    introduction: StrOrPromise
    """Says that there is a habit, and not what it is."""
    hint: StrOrPromise
    """Given after a loss. A test wins by each that promises it."""
    has_mouth: bool = True

    @property
    def name(self) -> str:
        return player_name(STRATEGIES[self.strategy].bot_name, "bot")


PATH = (
    HouseBot(
        "random",
        "firefly",
        _("The easiest. It does not think much."),
        _("It plays any card. Spend your high cards on big Lanterns, and your low ones on small."),
    ),
    HouseBot(
        "rank-match",
        "cricket",
        _("It sings the same song every time."),
        _("It always bids the same card for a prize. Find out which, and bid just above it."),
    ),
    HouseBot(
        "counter",
        "magpie",
        _("It wants everything that shines."),
        _("It pays too much for small prizes. Lose those cheaply, and outbid it for the rest."),
        has_mouth=False,
    ),
    HouseBot(
        "house",
        "moth",
        _("It flies straight at the brightest light."),
        _("It spends high cards early. Look at its hand, and win each big prize cheaply."),
    ),
    HouseBot(
        "master",
        "owl",
        _("The strongest. It is watching you."),
        _("It learns your habits during a match, so mix your bids. Even a draw is hard."),
        has_mouth=False,
    ),
)
SPHINX = HouseBot(
    "perfect",
    "sphinx",
    _("Nobody beats it in the long run. Two seats only."),
    _("It has no habit to find. The very best play wins half the time."),
)
"""No step of the path: it uses nobody's habits, so most people lose to it less than to Owl."""

HOUSE_BOTS = {bot.strategy: bot for bot in (*PATH, SPHINX)}


def offered_at(seats: int) -> list[HouseBot]:
    """Only two seats are solved."""
    return [*PATH, SPHINX] if seats == 2 else [*PATH]


def after(bot: HouseBot) -> HouseBot | None:
    return PATH[PATH.index(bot) + 1] if bot in PATH[:-1] else None
