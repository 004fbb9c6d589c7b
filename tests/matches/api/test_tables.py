import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import ApiSeat, play_rounds


def listed_codes(api, query="?limit=200"):
    return [table["code"] for table in api.get(f"/api/matches{query}").ok()["matches"]]


def test_an_empty_body_makes_a_listed_table_for_two(api):
    answer = api.post("/api/matches")
    state = answer.body["state"]

    assert (answer.status, answer.body["seat"]) == (201, 0)
    assert (state["status"], state["seat_count"], state["turn_ms"]) == ("waiting", 2, 45_000)
    assert (state["round"], state["prize"], state["ms_left"], state["host"]) == (0, None, None, 0)
    assert state["seats"][0]["name"]
    assert answer.body["code"] in listed_codes(api)


def test_the_list_holds_only_listed_tables_with_a_free_seat(api):
    unlisted = api.create(listed=False)
    full = api.create(bots=["house"], auto_start=False)
    started, _ = api.table()
    older, newer = api.create(), api.create()

    assert {unlisted.code, full.code, started.code}.isdisjoint(listed_codes(api))
    assert listed_codes(api, "?limit=1") == [newer.code]
    assert listed_codes(api, "?limit=1&offset=1") == [older.code]


def test_a_table_starts_when_its_last_seat_is_taken(api):
    host = api.create(seats=3, bots=["random"])

    state = api.join(host.code).first_state

    assert (state["status"], state["round"], state["you"]["seat"]) == ("playing", 1, 2)
    assert [seat["kind"] for seat in state["seats"]] == ["agent", "bot", "agent"]
    assert api.post(f"/api/matches/{host.code}/join").refusal == (409, "already_started")


def test_without_auto_start_a_full_table_waits_for_its_host(api):
    host = api.create(auto_start=False)
    other = api.join(host.code)

    assert api.post(f"/api/matches/{host.code}/join").refusal == (409, "table_full")
    assert host.post("bots").refusal == (409, "table_full")
    assert other.post("start").refusal == other.post("bots").refusal == (403, "not_host")
    assert host.post("start").ok()["status"] == "playing"
    assert host.post("start").refusal == (409, "already_started")


@pytest.mark.parametrize(("fill", "seat_count"), [(True, 4), (False, 2)])
def test_starting_fills_or_removes_the_empty_seats(api, fill, seat_count):
    host = api.create(seats=4)
    assert host.post("start").refusal == (409, "too_few_players")
    host.post("bots", {"strategy": "counter"}).ok()

    state = host.post("start", {"fill": fill}).ok()

    assert state["seat_count"] == len(state["seats"]) == seat_count
    assert state["seats"][1]["strategy"] == "counter"


def test_when_the_host_leaves_another_player_takes_over(api):
    host = api.create(seats=4, bots=["house"])
    other = api.join(host.code, name="Stays")

    assert host.post("leave").ok()["you"] is None

    state = other.state()
    assert [seat["seat"] for seat in state["seats"]] == [0, 1]
    assert state["host"] == state["you"]["seat"] == 1
    assert host.post("leave").refusal == (401, "bad_token")
    assert other.post("start").ok()["status"] == "playing"


def test_a_table_closes_when_its_last_player_leaves(api):
    host = api.create(seats=3, bots=["house"])

    assert host.post("leave").ok()["status"] == "abandoned"
    assert api.post(f"/api/matches/{host.code}/join").refusal == (409, "match_over")


def test_a_seat_that_leaves_a_running_match_is_auto_played(api):
    stays, leaves = api.table()
    leaves.post("leave").ok()

    state = stays.play_out()

    assert state["status"] == "finished"
    assert [resolved["auto"] for resolved in state["rounds"]] == [[1]] * 11


@pytest.mark.parametrize("route", ["create", "join"])
def test_requests_that_share_a_key_share_one_seat_even_after_the_start(api, route):
    path = "/api/matches" if route == "create" else f"/api/matches/{api.create().code}/join"
    key = {"Idempotency-Key": str(uuid.uuid4())}

    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(lambda _: api.post(path, {"bots": ["house"]}, headers=key), range(6))
        )

    seats = [ApiSeat(api, answer.ok()) for answer in answers]
    assert len({(seat.code, seat.number, seat.token) for seat in seats}) == 1
    assert seats[-1].state()["status"] == "playing"


def test_a_guessable_idempotency_key_is_refused(api):
    answer = api.post("/api/matches", headers={"Idempotency-Key": "1"})

    assert answer.refusal == (400, "bad_request")
    assert "Idempotency-Key" in answer.message


def test_joining_with_a_seats_token_returns_that_seat(api):
    host = api.create(seats=3)

    again = host.post("join").ok()

    assert (again["seat"], again["token"], len(again["state"]["seats"])) == (0, host.token, 1)


def test_a_crowd_takes_no_more_seats_than_there_are(api):
    host = api.create(seats=4, auto_start=False)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: api.post(f"/api/matches/{host.code}/join"), range(8)))

    assert sorted(answer.body["seat"] for answer in answers if answer.status == 200) == [1, 2, 3]
    assert [answer.status for answer in answers].count(409) == 5


def test_names_are_kept_as_typed_and_twins_are_told_apart(api):
    host = api.create(seats=4, name=" Sam ")
    for name in ("sam", "李明", "<b>Zoë</b>"):
        api.join(host.code, name=name)

    assert [seat["name"] for seat in host.state()["seats"]] == [
        "Sam",
        "sam 2",
        "李明",
        "<b>Zoë</b>",
    ]


def test_a_finished_match_takes_no_more_comings_or_goings(api):
    seats = api.table()
    play_rounds(seats)

    for route in ("leave", "start", "bots"):
        assert seats[0].post(route).refusal == (409, "match_over")
