"""Matches whose every bid a test chooses."""

from matches.game.rules import PRIZES, Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table
from matches.records.snapshot import load
from tests.support.tables import guest, play_out, table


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
