"""The row of house bots to beat, and the bots to start from. A test holds each to its word."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from matches.display.house_bots import PATH

OPPONENTS = {bot.strategy: bot for bot in PATH}


class Starter(NamedTuple):
    file: str
    title: StrOrPromise
    idea: StrOrPromise

    @property
    def source(self) -> str:
        """Its comments are in the reader's language."""
        return render_to_string(f"lobby/workshop/starters/{self.file}.txt")


STARTERS = (
    Starter("by_stake", _("Bid by the stake"), _("The bigger the stake, the higher the card.")),
    Starter("spot_a_habit", _("Find a habit"), _("Past rounds show how your opponent bids.")),
    Starter(
        "count_cards", _("Count their cards"), _("Their hand shows which card is sure to win.")
    ),
    Starter("keep_guessing", _("Surprise them"), _("A little chance makes you hard to predict.")),
)
