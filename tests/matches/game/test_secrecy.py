import hashlib

import pytest

from matches.game.rules import PRIZES, Game
from matches.game.secrecy import log_for, state_for
from matches.game.table import Player, Table

DECK = (5, -1, 8, 1, 2, 3, 4, 6, 7, -2, -3)
PLAYERS = (Player("Ada", "agent"), Player("Moth", "bot", strategy="house"), Player("Bo", "human"))


def table(game, status="playing"):
    return Table(PLAYERS, 3, game, status, salt="pepper", rematch="AGAIN")


@pytest.mark.parametrize("you", [None, 1, 2])
@pytest.mark.parametrize("status", ["playing", "abandoned"])
def test_another_seats_sealed_bid_changes_nothing_that_a_you_sees(you, status):
    game = Game.deal(3, DECK)

    low, high = (state_for(table(game.bid(0, card), status), you) for card in (1, 11))

    assert low == high


@pytest.mark.parametrize("you", [None, 0])
def test_the_order_of_the_deck_changes_nothing_but_the_commitment(you):
    one, other = (state_for(table(Game.deal(3, deck)), you) for deck in (DECK, (5, *DECK[:0:-1])))

    assert one.pop("commitment") != other.pop("commitment")
    assert one == other


def test_a_seat_sees_its_own_bid_and_keeps_the_card_until_the_round_resolves():
    state = state_for(table(Game.deal(3, DECK).bid(0, 9)), 0)

    assert state["you"] == {"seat": 0, "hand": list(range(1, 12)), "bid": 9}
    assert [seat["has_bid"] for seat in state["seats"]] == [True, False, False]


def test_the_stake_is_the_pot_plus_the_prize():
    state = state_for(table(Game.deal(3, DECK).play_round((7, 7, 7))), None)

    assert (state["round"], state["prize"], state["pot"], state["stake"]) == (2, -1, 5, 4)
    assert state["prizes_left"] == [-3, -2, 1, 2, 3, 4, 6, 7, 8]


def test_a_waiting_table_shows_no_round():
    state = state_for(table(None, "waiting"), 0)

    assert (state["round"], state["prize"], state["stake"]) == (0, None, None)
    assert (state["ms_left"], state["commitment"]) == (None, None)
    assert state["prizes_left"] == list(PRIZES)


def test_a_rematch_code_is_for_the_seats_alone():
    finished = table(Game.deal(3, DECK), "finished")

    assert state_for(finished, 2)["rematch"] == "AGAIN"
    assert state_for(finished, None)["rematch"] is None


def test_the_log_keeps_deck_and_salt_while_the_match_runs():
    log = log_for(table(Game.deal(3, DECK)), [])

    assert (log["deck"], log["salt"]) == (None, None)


@pytest.mark.parametrize("status", ["finished", "abandoned"])
def test_the_log_opens_the_commitment_afterwards(status):
    log = log_for(table(Game.deal(3, DECK), status), [])

    assert (log["deck"], log["salt"]) == (list(DECK), "pepper")
    assert log["commitment"] == hashlib.sha256(b"pepper:5,-1,8,1,2,3,4,6,7,-2,-3").hexdigest()
