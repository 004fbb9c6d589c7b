"""How long the master thinks, and how fast the simulator runs."""

import importlib
import time
from random import Random

from bots.balance import contestant
from matches.game.rules import CARDS
from matches.game.simulation import Contestant, play_games
from matches.game.state import State
from matches.game.strategies.master import duel, master
from matches.game.table import Player


def move_times(seats: int, games: int, seed: int) -> list[float]:
    """CPU seconds for each move, as on a server where no process has seen the match before."""
    times = []

    def timed(state: State, rng: Random) -> int:
        duel.plan_round.cache_clear()
        started = time.process_time()
        card = master(state, rng)
        times.append(time.process_time() - started)
        return card

    others = [contestant("house")] * (seats - 1)
    play_games([Contestant(Player("master", "bot"), timed), *others], range(games), seed)
    return times


def random_games_a_second(games: int, seed: int) -> float:
    started = time.process_time()
    play_games([contestant("random")] * 2, range(games), seed)
    return games / (time.process_time() - started)


def open_spiel_games_a_second(games: int, seed: int) -> float | None:
    """The same for OpenSpiel's Goofspiel, driven from Python; None if it is not installed."""
    try:
        goofspiel = importlib.import_module("pyspiel").load_game(
            f"goofspiel(num_cards={len(CARDS)})"
        )
    except ModuleNotFoundError:
        return None
    rng, started = Random(seed), time.process_time()
    for _ in range(games):
        state = goofspiel.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in (0, 1)])
    return games / (time.process_time() - started)
