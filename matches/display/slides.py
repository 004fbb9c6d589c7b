"""One resolved round, laid out with the table's own pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.display.pieces import Player, Reveal, Stake, players_of, reveal_of, stake_of
from matches.game.playback import Playback


class Slide(NamedTuple):
    """Its stake and bids, and the scores and hands that it left."""

    stake: Stake | None
    reveal: Reveal
    players: Sequence[Player]


def slide_of(playback: Playback, round_number: int, players: Sequence[Player] = ()) -> Slide:
    """Give `players` where they were not then who they are at the end."""
    players = players or players_of(playback.state(round_number))
    reveal = reveal_of(playback.rounds[round_number - 1], players)
    return Slide(stake_of(playback.state(round_number - 1)), reveal, players)
