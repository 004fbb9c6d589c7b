"""Who sits with whom in the next round. Each function takes every earlier table's seating."""

from lobby.tournaments.pairing.round_robin import round_robin
from lobby.tournaments.pairing.swiss import swiss

__all__ = ["round_robin", "swiss"]
