from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bots import Client, ClientError, Refused, StrategyFailed, play, play_out
from tests.bots.support import lowest, own_bids
from tests.support.server import eventually


def test_two_bots_wait_for_each_other_with_long_polls(proxy):
    host = Client(proxy.url).create("Ада")

    with ThreadPoolExecutor() as pool:
        hosting = pool.submit(play_out, host, lowest)
        guest = play(lambda state: max(state["you"]["hand"]), base=proxy.url, join=host.url.lower())

    assert own_bids(hosting.result()) == own_bids(guest)[::-1] == list(range(1, 12))
    assert guest["seats"][0]["name"] == "Ада"
    assert len(proxy.calls) == 2 + 1 + 2 * 11


def test_a_strategy_may_change_its_state_and_answer_with_a_numpy_integer(server):
    def careless(state):
        state["round"] = None
        return np.int64(state["you"]["hand"].pop())

    state = play(careless, base=server.url, bots=["random", "counter"])

    assert own_bids(state) == list(range(11, 0, -1))
    assert [seat["strategy"] for seat in state["seats"]] == [None, "random", "counter"]


def test_it_recovers_when_the_clock_has_ended_the_round(server, api, caplog):
    other = api.create(turn_ms=1000)

    def dawdle_once(state):
        other.move(state["round"], state["round"], wait=30 if state["round"] == 1 else 0)
        return lowest(state)

    state = play(dawdle_once, base=server.url, join=other.code)

    assert state["status"] == "finished"
    assert 1 in state["rounds"][0]["auto"]
    assert "The bid for round 1 came too late." in caplog.messages


@pytest.mark.parametrize("knows", [False, True], ids=["its bid is refused", "it sees it is away"])
def test_it_takes_its_seat_back_when_the_clock_has_bid_for_it(server, api, knows):
    other = api.create()
    seat = Client(server.url).join(other.code)
    api.post(f"/api/matches/{seat.code}/leave", token=seat.token).ok()
    if knows:
        seat.refresh()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_out, seat, lowest)
        eventually(lambda: not other.state()["seats"][1]["away"])
        other.play_out()

    assert [resolved["auto"] for resolved in playing.result()["rounds"]] == [[1]] + [[]] * 10


@pytest.mark.parametrize("answer", [12, None, True, 7.5, [7]])
def test_an_illegal_card_is_reported_with_its_state_and_the_seat_is_left(server, api, answer):
    other = api.create()

    with pytest.raises(StrategyFailed) as failed:
        play(lambda state: answer, base=server.url, join=other.code)

    assert f"In round 1, the strategy played {answer!r}, but its hand is" in str(failed.value)
    assert f'"code": "{other.code}"' in str(failed.value)
    assert other.state()["seats"][1]["away"]


def test_a_registered_agent_that_crashes_resumes_in_its_own_seat(server, agent_key, monkeypatch):
    seat = Client(server.url, agent_key).create(bots=["house"])

    with pytest.raises(ZeroDivisionError, match="The state it was given"):
        play_out(seat, lambda state: lowest(state) + 0 // (4 - state["round"]))
    monkeypatch.setenv("BASE", server.url)
    monkeypatch.setenv("AGENT_KEY", f" {agent_key}\n")
    state = play(lowest, join=seat.code)

    assert own_bids(state) == list(range(1, 12))
    assert (state["seats"][0]["name"], state["rated"]) == ("Ledger", True)


def test_a_wrong_key_is_refused_without_being_shown(server):
    with pytest.raises(Refused, match="unknown or revoked"):
        play(lowest, base=server.url, key="lak_unknown")
    with pytest.raises(ClientError, match="not an agent key") as refused:
        play(lowest, base=server.url, key="hunter two")
    assert "hunter" not in str(refused.value)
