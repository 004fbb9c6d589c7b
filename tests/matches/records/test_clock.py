from datetime import timedelta

import pytest
from django.utils import timezone

from matches import services
from matches.models import Heartbeat, Match
from matches.records.snapshot import load
from matches.refusals import WrongRound
from matches.workers import sweeper
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db

ada, bo = guest("Ada"), guest("Bo")


@pytest.fixture(autouse=True)
def after(time_machine):
    """Stops the clock, and gives a way to move it on and sweep."""
    time_machine.move_to(timezone.now(), tick=False)

    def shift_and_sweep(seconds):
        time_machine.shift(timedelta(seconds=seconds))
        sweeper.sweep()

    return shift_and_sweep


def state(code, entrant=ada):
    snapshot = load(code)
    return snapshot.state(snapshot.seat_of(entrant.identity))


@pytest.fixture
def bo_is_away(after):
    """Round 3 has just opened, and Bo has missed the first two."""
    code = table(ada, bo)
    for number in (1, 2):
        assert not state(code)["seats"][1]["away"]
        services.place_bid(code, ada.identity, number, number)
        after(45)
    assert state(code)["seats"][1]["away"]
    return code


def test_an_overdue_seat_is_played_and_marked(after):
    code = table(ada, bo)
    services.place_bid(code, ada.identity, 1, 5)

    after(44.9)
    assert (state(code)["round"], state(code, bo)["ms_left"]) == (1, 100)
    after(0.1)

    assert state(code)["rounds"][0]["auto"] == [1]
    placed = [event for event in load(code).log()["events"] if event["type"] == "bid_placed"]
    assert [(event["seat"], event["auto"]) for event in placed] == [(0, False), (1, True)]


def test_the_clock_plays_any_card_in_hand(after):
    codes = [table(ada, bo, guest(), guest()) for _ in range(60)]

    after(45)

    assert {card for code in codes for card in state(code)["rounds"][0]["bids"]} == {*range(1, 12)}


def test_a_card_that_the_clock_played_was_no_accepted_move(after):
    code = table(ada, bo)
    after(45)

    with pytest.raises(WrongRound):
        services.place_bid(code, ada.identity, 1, state(code)["rounds"][0]["bids"][0])


def test_a_bid_between_two_misses_keeps_a_seat_present(after):
    code = table(ada, bo)
    after(45)
    services.place_bid(code, bo.identity, 2, state(code, bo)["you"]["hand"][0])
    after(45)
    after(45)

    assert [seat["away"] for seat in state(code)["seats"]] == [True, False]


def test_an_away_seat_gets_five_seconds_once_somebody_waits(after, bo_is_away):
    after(10)
    assert state(bo_is_away, bo)["ms_left"] == 35_000

    services.place_bid(bo_is_away, ada.identity, 3, 3)
    assert (state(bo_is_away, bo)["ms_left"], state(bo_is_away)["ms_left"]) == (5_000, 35_000)
    after(5)

    assert state(bo_is_away)["round"] == 4


def test_being_away_never_lengthens_a_clock(after, bo_is_away):
    after(43)
    services.place_bid(bo_is_away, ada.identity, 3, 3)

    assert state(bo_is_away, bo)["ms_left"] == 2_000


def test_a_waiting_house_bot_hurries_nobody(time_machine):
    code = table(ada, bots=["house"])
    for number in (1, 2, 3):
        time_machine.shift(45 if number > 1 else 0)
        services.play_overdue(code)  # a whole sweep would also set the bot thinking
        services.place_bot_bid(code, 1, number, number)

    assert state(code)["seats"][0]["away"]
    assert state(code)["ms_left"] == 45_000


@pytest.mark.parametrize("how", ["I'm back", "a refused bid"])
def test_any_sign_of_life_restores_the_full_clock(after, bo_is_away, how):
    services.place_bid(bo_is_away, ada.identity, 3, 3)
    after(4)

    if how == "I'm back":
        services.come_back(bo_is_away, bo.identity)
    else:
        with pytest.raises(WrongRound):
            services.place_bid(bo_is_away, bo.identity, 9, 1)

    assert not state(bo_is_away)["seats"][1]["away"]
    assert state(bo_is_away, bo)["ms_left"] == 45_000


def test_a_present_seat_cannot_wind_its_clock_up(after):
    code = table(ada, bo)
    after(40)

    services.come_back(code, bo.identity)
    assert state(code, bo)["ms_left"] == 5_000

    services.leave(code, bo.identity)
    services.come_back(code, bo.identity)
    assert state(code)["seats"][1]["has_bid"]


def test_a_table_expires_after_an_idle_hour(after):
    code = table(ada, seats=3)
    after(3599)
    services.join(code, bo)

    after(3599)
    assert state(code)["status"] == "waiting"
    after(1)
    assert state(code)["status"] == "abandoned"


def test_open_rounds_get_a_fresh_clock_when_nothing_has_been_sweeping(time_machine, after):
    code = table(ada, bo)
    services.place_bid(code, ada.identity, 1, 5)
    Heartbeat.objects.create(at=timezone.now())
    time_machine.shift(timedelta(hours=9))

    sweeper.restart_unswept_clocks()
    after(0)

    assert (state(code)["round"], state(code)["you"]["bid"]) == (1, 5)
    assert state(code, bo)["ms_left"] == 45_000


def test_one_broken_match_does_not_stop_the_sweep(after, caplog):
    broken, sound = table(ada, bo), table(ada, bo)
    Match.objects.filter(code=broken).update(deck="1,1,1")

    after(45)

    assert state(sound)["round"] == 2
    assert f"Match {broken} cannot be swept" in caplog.text
    assert sweeper.sweep() == 0


def test_those_who_have_bid_see_the_time_of_a_player_who_came_back(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ada, bo = guest(), guest()
    code = table(ada, bo)
    for _ in range(2):
        services.play_turn_now(code)
    hand = load(code).game.hands[0]
    time_machine.shift(timedelta(seconds=40))
    services.come_back(code, bo.identity)

    snapshot = services.place_bid(code, ada.identity, 3, hand[0])

    assert [snapshot.state(seat)["ms_left"] for seat in (*snapshot.seats, None)] == [45_000] * 3
