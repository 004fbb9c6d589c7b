"""Matches whose every bid a test chooses."""

from unittest.mock import patch

from matches.game.rules import PRIZES, Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table
from matches.records.snapshot import load
from replay.models import Analysis
from replay.review.estimates import estimate
from tests.support.tables import guest, play_out, play_round, table

# The first seat blunders in rounds 4 and 6, and loses. One match serves many tests, since solving
# it is remembered, and its opening ties keep that short.
DECK = (-1, 2, -2, 1, 6, 3, 8, 7, 5, 4, -3)
BIDS = [(1, 1), (3, 3), (2, 2), (11, 4), (9, 8), (10, 5), (8, 11), (7, 10), (6, 9), (5, 7), (4, 6)]

# In round 9 the first seat has a sure win, and spends the 11 that it needed for the +8.
WASTED_DECK = (1, 4, 7, -2, -3, 5, -1, 6, 2, 8, 3)
WASTED_BIDS = [
    *[(2, 5), (3, 8), (10, 11), (8, 2), (5, 4), (4, 3), (1, 1), (9, 7)],
    *[(11, 6), (6, 9), (7, 10)],
]


def games_of(first_prizes, *rounds):
    """The match at the deal and after each round. The other prizes follow by value."""
    rest = sorted(set(PRIZES) - set(first_prizes))
    games = [Game.deal(len(rounds[0]), [*first_prizes, *rest])]
    for bids in rounds:
        games.append(games[-1].play_round(bids))
    return games


def random_game(seats, rounds, rng):
    game = Game.deal(seats, shuffled_deck(rng))
    for _ in range(rounds):
        game = game.play_round([rng.choice(hand) for hand in game.hands])
    return game


def public_state(game):
    players = tuple(Player(f"Seat {seat}", "human") for seat in range(len(game.hands)))
    return state_for(offline_table(game, players), None)


def stored_match(rounds=11, names=("Ada", "Bo"), **options):
    """A match in the database, which its first seat wins."""
    entrants = [guest(name) for name in names]
    code = table(*entrants, **options)
    play_out(code, *entrants, rounds=rounds)
    return load(code)


def blundered_match(first=None, rounds=11, bids=BIDS, deck=DECK):
    """That match in the database, or its first rounds."""
    entrants = [first or guest("Ada"), guest("<i>Bo")]
    with patch("matches.services.lifecycle.shuffled_deck", return_value=deck):
        code = table(*entrants)
    for cards in bids[:rounds]:
        play_round(code, entrants, cards)
    return code


def analyse(code):
    snapshot = load(code)
    estimates = estimate(snapshot.state(None))
    Analysis.objects.create(match=snapshot.match, estimates=estimates)
    return code
