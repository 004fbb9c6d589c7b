"""Winding a match back, from its public facts alone."""

from matches.game.rules import PRIZES, Game
from matches.game.secrecy import state_for
from matches.game.state import State
from matches.game.table import Player, offline_table


class Playback:
    """A match after each of its resolved rounds, from the deal (0) on."""

    def __init__(self, public: State) -> None:
        self.rounds = public["rounds"]
        self._players = tuple(
            Player(seat["name"], seat["kind"], strategy=seat["strategy"])
            for seat in public["seats"]
        )
        self.games = [Game.deal(len(self._players), _deck_as_seen(public))]
        for resolved in self.rounds:
            self.games.append(self.games[-1].play_round(resolved["bids"], resolved["auto"]))

    def state(self, rounds_played: int) -> State:
        """What a spectator saw once that many rounds were over."""
        return state_for(offline_table(self.games[rounds_played], self._players), None)


def view_of(game: Game, seat: int) -> State:
    """What a seat sees of a game whose players do not matter."""
    return state_for(offline_table(game, (Player("", "bot"),) * len(game.hands)), seat)


def _deck_as_seen(public: State) -> list[int]:
    """The prizes of the resolved rounds in their order, and then the rest by value."""
    played = [resolved["prize"] for resolved in public["rounds"]]
    return played + [prize for prize in PRIZES if prize not in played]
