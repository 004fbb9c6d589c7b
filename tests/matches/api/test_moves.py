import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from matches.game.strategies import STRATEGIES
from tests.support.api import play_rounds


def test_a_bid_is_sealed_until_the_round_resolves(api):
    first, second = api.table()

    own = first.move(1, 9).ok()

    assert own["you"] == {"seat": 0, "hand": list(range(1, 12)), "bid": 9}
    for seen in (second.state(), api.state(first.code), api.log(first.code)):
        assert seen["seats"][0]["has_bid"]
        assert seen["seats"][0]["hand"] == list(range(1, 12))
        assert seen["rounds"] == []
        assert (seen["you"] or {}).get("bid") is None
    log = api.log(first.code)
    assert (log["deck"], log["salt"]) == (None, None)
    assert log["events"][-1].keys() == {"seq", "at", "type", "seat", "round", "auto"}


def test_a_late_bid_is_refused_and_spends_no_card(api):
    seats = api.table()
    before = play_rounds(seats, [1, 2, 3])

    answer = seats[1].move(3, 11)

    assert answer.refusal == (409, "wrong_round")
    assert {**seats[1].state(), "ms_left": 0} == {**before, "ms_left": 0}


def test_repeating_an_accepted_move_changes_nothing_even_after_the_end(api):
    first, _ = seats = api.table()
    version = first.move(1, 1).ok()["version"]
    assert first.move(1, 1).ok()["version"] == version
    assert first.move(1, 2).refusal == (409, "already_bid")
    version = play_rounds(seats)["version"]

    for number in (11, 4):
        state = first.move(number, number, wait=30).ok()
        assert (state["status"], state["version"]) == ("finished", version)
    assert first.move(11, 3).refusal == (409, "match_over")


@pytest.mark.parametrize(("card", "cause"), [(1, "already played 1"), (12, "no card 12")])
def test_a_card_that_is_not_held_is_refused_with_the_hand(api, card, cause):
    seats = api.table()
    play_rounds(seats, [1])

    answer = seats[0].move(2, card)

    assert answer.refusal == (422, "card_not_in_hand")
    assert cause in answer.message
    assert answer.body["error"]["hand"] == list(range(2, 12))


def test_a_move_is_checked_in_the_documented_order(api):
    waiting, (first, _) = api.create(), api.table()
    first.move(1, 5).ok()
    nonsense = {"round": "x"}

    assert api.post("/api/matches/ZZZZ0/move", nonsense).refusal == (404, "no_such_match")
    for token in (None, "nonsense", "lak_unknown", waiting.token):
        answer = api.post(f"/api/matches/{first.code}/move", nonsense, token=token)
        assert answer.refusal == (401, "bad_token")
    assert waiting.post("move", nonsense).refusal == (400, "bad_request")
    assert waiting.move(7, 99).refusal == (409, "not_started")
    assert first.move(7, 99).refusal == (409, "wrong_round")
    assert first.move(1, 99).refusal == (409, "already_bid")


def test_another_matchs_token_reads_and_moves_nothing(api):
    (mine, _), (theirs, _) = api.table(), api.table()
    path = f"/api/matches/{theirs.code}"

    assert api.get(f"{path}/state", token=mine.token).refusal == (401, "bad_token")
    assert api.post(f"{path}/move", {"round": 1, "card": 1}, token=mine.token).status == 401
    assert api.post(f"{path}/leave", token=mine.token).status == 401


def test_bids_in_the_same_instant_each_count_once(api):
    seats = api.table(seats=4)

    with ThreadPoolExecutor(8) as pool:
        for number in range(1, 12):
            twice_each = [pool.submit(seat.move, number, number) for seat in seats * 2]
            assert {future.result().status for future in twice_each} == {200}

    log = api.log(seats[0].code)
    types = [event["type"] for event in log["events"]]
    assert [resolved["bids"] for resolved in log["rounds"]] == [[n] * 4 for n in range(1, 12)]
    assert (types.count("bid_placed"), types.count("round_resolved")) == (44, 11)


def test_a_waiting_move_is_answered_when_its_round_resolves(api):
    first, second = api.table()

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(first.move, 1, 3, wait=60)
        second.state(f"?since={second.first_state['version']}&wait=60")
        assert not waiting.done()
        second.move(1, 8).ok()

        assert waiting.result().ok()["rounds"][0]["bids"] == [3, 8]


def test_a_wait_that_runs_out_answers_with_the_state(api):
    first, _ = api.table()

    state = first.move(1, 3, wait=0.05).ok()

    assert (state["round"], state["you"]["bid"]) == (1, 3)
    assert first.state(f"?since={state['version']}&wait=0.05")["version"] == state["version"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_match_against_a_house_bot_takes_eleven_moves(api, strategy):
    seat = api.create(bots=[strategy])

    for number in range(1, 12):
        state = seat.move(number, number, wait=60).ok()

    assert state["status"] == "finished"
    assert sorted(resolved["bids"][1] for resolved in state["rounds"]) == list(range(1, 12))
    assert not any(resolved["auto"] for resolved in state["rounds"])


def test_the_log_of_a_finished_match_opens_the_commitment(api):
    seats = api.table()
    promised = seats[1].first_state["commitment"]
    play_rounds(seats)

    log = api.log(seats[0].code)

    opened = f"{log['salt']}:{','.join(map(str, log['deck']))}"
    assert hashlib.sha256(opened.encode()).hexdigest() == promised
    assert len(log["salt"]) * 4 >= 128
    assert [resolved["prize"] for resolved in log["rounds"]] == log["deck"]
    assert [event["seq"] for event in log["events"]] == list(range(1, log["version"] + 1))
