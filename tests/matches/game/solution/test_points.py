from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest

from matches.game.playback import view_of
from matches.game.solution.answers import final_leads
from matches.game.solution.matrix import game_values
from tests.replay.support import random_game


@cache
def naive_lead(game):
    """The first seat's mean final lead in the open round, on the rules themselves."""
    leads = [[lead_after(game.play_round([a, b])) for b in game.hands[1]] for a in game.hands[0]]
    return 100 * float(game_values(np.array(leads) / 100))


def lead_after(game):
    if game.is_over:
        return game.scores[0] - game.scores[1]
    seen, rest = game.deck[: len(game.rounds)], game.deck[len(game.rounds) :]
    decks = [(*seen, *rest[turn:], *rest[:turn]) for turn in range(len(rest))]
    return fmean(naive_lead(game._replace(deck=deck)) for deck in decks)


@pytest.mark.parametrize(("rounds", "games"), [(10, 5), (9, 30), (8, 20), (7, 2)])
def test_the_best_card_for_points_ends_with_the_lead_that_a_naive_solver_finds(rounds, games):
    rng = Random(rounds)
    for game in (random_game(2, rounds, rng) for _ in range(games)):
        first, second = (max(final_leads(view_of(game, seat)).values()) for seat in (0, 1))
        assert (first, -second) == pytest.approx([naive_lead(game)] * 2, abs=1e-3)
