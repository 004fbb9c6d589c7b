import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.game.rules import CARDS, PRIZES, AlreadyBid, CardNotInHand, Game, GameOver


def game_at(pot, prize, seats):
    deck = [prize, *(other for other in PRIZES if other != prize)]
    return Game.deal(seats, deck)._replace(pot=pot)


@pytest.mark.parametrize(
    ("pot", "prize", "bids", "taker", "scores", "pot_after"),
    [
        (0, 8, (11, 11, 2), 2, (0, 0, 8), 0),
        (0, -3, (1, 1, 9, 10), 2, (0, 0, -3, 0), 0),
        (0, -2, (4, 4, 4, 11), 3, (0, 0, 0, -2), 0),
        (0, 5, (7, 7, 3, 3), None, (0, 0, 0, 0), 5),
        (5, -1, (9, 2), 0, (4, 0), 0),
        (-3, 1, (9, 2), 1, (0, -2), 0),
        (-2, 2, (9, 2), 0, (0, 0), 0),
    ],
)
def test_the_stake_goes_to_the_right_seat(pot, prize, bids, taker, scores, pot_after):
    game = game_at(pot, prize, len(bids))
    for seat, card in enumerate(bids):
        game = game.bid(seat, card)

    assert (game.rounds[0].taker, game.scores, game.pot) == (taker, scores, pot_after)


def test_a_placed_bid_is_final():
    with pytest.raises(AlreadyBid):
        Game.deal(2, PRIZES).bid(0, 3).bid(0, 4)


@pytest.mark.parametrize("card", [7, 0, 12, -1])
def test_only_a_held_card_can_be_bid(card):
    game = Game.deal(2, PRIZES).play_round((7, 1))

    with pytest.raises(CardNotInHand):
        game.bid(0, card)


def test_the_last_pot_goes_to_nobody_and_level_seats_share_the_win():
    game = Game.deal(2, PRIZES)
    for card in CARDS:
        game = game.play_round((card, card))

    assert (game.scores, game.pot, game.winners) == ((0, 0), sum(PRIZES), (0, 1))
    with pytest.raises(GameOver):
        game.bid(0, 1)


def test_level_seats_share_the_better_place():
    assert Game.deal(4, PRIZES)._replace(scores=(3, 9, 9, -1)).places == (3, 1, 1, 4)


@pytest.mark.parametrize(("seats", "deck"), [(1, PRIZES), (5, PRIZES), (2, (1,) * 11)])
def test_an_impossible_deal_is_refused(seats, deck):
    with pytest.raises(ValueError, match=r"seats|each prize once"):
        Game.deal(seats, deck)


@pytest.mark.parametrize("seats", [2, 3, 4])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_invariants_hold_through_any_game(seats, data):
    deck = data.draw(st.permutations(PRIZES))
    plans = [data.draw(st.permutations(CARDS)) for _ in range(seats)]
    arrival = data.draw(st.permutations(range(seats)))
    game = Game.deal(seats, deck)

    for number, bids in enumerate(zip(*plans, strict=True), start=1):
        before = game
        for seat in arrival:
            assert (game.hands, game.scores) == (before.hands, before.scores)
            game = game.bid(seat, bids[seat])

        assert game == before.play_round(bids)
        assert sum(game.scores) + game.pot == sum(deck[:number])
        assert game.hands == tuple(tuple(sorted(plan[number:])) for plan in plans)
        _, _, stake, _, _, taker = game.rounds[-1]
        unique = [bid for bid in bids if bids.count(bid) == 1]
        assert (taker is None) == (not unique)
        if taker is not None:
            assert bids[taker] in unique
            assert all((bids[taker] - bid) * (stake + 0.5) >= 0 for bid in unique)

    assert game.winners == tuple(s for s in range(seats) if game.scores[s] == max(game.scores))
