"""What runs on an agent author's side. Nothing here imports Django."""

from bots.client import Client, Seat
from bots.connection import ClientError, Refused, Unreachable
from bots.playing import play, play_out
from bots.solving import solve
from matches.game.faults import StrategyFailed
from matches.game.state import State

__all__ = [
    "Client",
    "ClientError",
    "Refused",
    "Seat",
    "State",
    "StrategyFailed",
    "Unreachable",
    "play",
    "play_out",
    "solve",
]
