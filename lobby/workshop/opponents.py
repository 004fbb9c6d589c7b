"""The row of house bots to beat, and the bots to start from. A test holds each to its word."""

from typing import NamedTuple

from django.template.loader import render_to_string

from matches.game.strategies import STRATEGIES


class Opponent(NamedTuple):
    strategy: str
    level: str
    hint: str

    @property
    def name(self) -> str:
        return STRATEGIES[self.strategy].bot_name


OPPONENTS = {
    each.strategy: each
    for each in (
        Opponent(
            "random",
            "Easy",
            "It plays any card. Spend your high cards on big stakes and your low ones on small.",
        ),
        Opponent(
            "rank-match",
            "Steady",
            "It always bids the same card for a stake. Find out which, and bid just above it.",
        ),
        Opponent(
            "counter",
            "Sly",
            "It overpays for small prizes. Lose those cheaply, and outbid it for the rest.",
        ),
        Opponent(
            "house",
            "Normal",
            "It spends high cards early and never looks at your hand. Look at its hand, and win "
            "each big stake as cheaply as you can.",
        ),
        Opponent(
            "master",
            "Hard",
            "It learns your habits within a match, so use random. To draw level with it is rare.",
        ),
    )
}


class Starter(NamedTuple):
    file: str
    title: str
    idea: str

    @property
    def source(self) -> str:
        return render_to_string(f"lobby/workshop/starters/{self.file}.py")


STARTERS = (
    Starter("by_stake", "Bid by the stake", "The bigger the stake, the higher the card."),
    Starter("spot_a_habit", "Spot a habit", "Past rounds show how they bid."),
    Starter("count_cards", "Count their cards", "Their hand shows what a sure win costs."),
    Starter("keep_guessing", "Keep them guessing", "A little chance makes you hard to read."),
)
