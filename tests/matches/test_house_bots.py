"""The house bots as characters: their faces, and their hints."""

import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from django.contrib.staticfiles import finders

from lobby.ratings.skill import anchor
from matches.display.faces import Face, Mood, draw
from matches.display.house_bots import HOUSE_BOTS, PATH
from matches.display.pieces import players_of, reveal_of
from matches.game.playback import view_of
from matches.game.rules import PRIZES, Game
from matches.game.secrecy import state_for
from matches.game.strategies import STRATEGIES
from matches.game.strategies.fixed import nearest, rank
from matches.game.strategies.house import worth
from matches.game.table import Player, offline_table


def just_above(hand, card):
    return next((own for own in hand if own > card), hand[0])


# What each hint tells a player to do, with their hand, the bot's, and the stake.
BY_THE_HINT = {
    "random": lambda hand, theirs, stake: nearest(hand, worth(stake)),
    "rank-match": lambda hand, theirs, stake: just_above(hand, nearest(theirs, rank(stake))),
    "counter": lambda hand, theirs, stake: just_above(hand, rank(stake) + 1 if stake > 1 else 0),
    "house": lambda hand, theirs, stake: just_above(
        hand, nearest(theirs, worth(stake)) if abs(stake) > 2 else 0
    ),
}


@pytest.mark.parametrize("strategy", BY_THE_HINT)
def test_a_player_who_follows_the_hint_wins_most_matches(strategy):
    rng, wins = Random(1), 0
    for _ in range(300):
        game = Game.deal(2, rng.sample(PRIZES, len(PRIZES)))
        while not game.is_over:
            theirs = STRATEGIES[strategy].choose(view_of(game, 1), rng)
            own = BY_THE_HINT[strategy](*map(list, game.hands), game.stake)
            game = game.play_round((own, theirs))
        wins += game.winners == (0,)

    assert wins > 180


def test_the_path_runs_from_the_weakest_and_every_strategy_has_a_character():
    ratings = [anchor(bot.strategy) for bot in PATH]

    assert (ratings, HOUSE_BOTS.keys()) == (sorted(ratings), STRATEGIES.keys())


def test_every_layer_of_every_face_is_drawn():
    faces = [Face(f"Name {n}", kind) for n in range(30) for kind in ("human", "agent")]
    faces += [Face("", "bot", strategy, twins) for strategy in HOUSE_BOTS for twins in range(4)]
    pictures = "".join(draw(face, mood) for face in faces for mood in get_args(Mood))
    sheet = Path(finders.find("img/faces.svg")).read_text()

    assert set(re.findall(r"\.svg#([\w-]+)", pictures)) == set(re.findall(r'id="(.+?)"', sheet))


def test_a_name_is_text_in_its_mark():
    assert ">&lt;</text>" in draw(Face("<b>", "human"))


@pytest.mark.parametrize(
    ("prize", "bids", "moods"),
    [
        (5, (9, 9, 3, 2), ["startled", "startled", "glad", "sad"]),
        (-2, (1, 2, 3, 4), ["sad", "glad", "glad", "glad"]),
    ],
)
def test_bots_of_one_kind_look_different_and_react_to_their_round(prize, bids, moods):
    game = Game.deal(4, sorted(PRIZES, key=lambda each: each != prize)).play_round(bids)
    state = state_for(offline_table(game, (Player("Moth", "bot", strategy="house"),) * 4), None)
    reveal = reveal_of(state["rounds"][0], players_of(state))

    assert [bid.mood for bid in reveal.bids] == moods
    assert len({draw(bid.player.face) for bid in reveal.bids}) == 4
