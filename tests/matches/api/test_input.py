import pytest

from tests.support.api import Api


@pytest.mark.parametrize("seven", [7, 7.0, "7", " 7 ", "7.0", "\uff17"])
def test_seven_is_seven_however_it_is_written(api, seven):
    seat, _ = api.table()

    assert seat.move("1", seven).ok()["you"]["bid"] == 7


@pytest.mark.parametrize("card", [True, 7.5, "seven", "", [7], None, float("inf"), "1e999999"])
def test_a_card_that_is_no_whole_number_is_refused_by_name(api, card):
    seat, _ = api.table()

    answer = seat.move(1, card)

    assert answer.refusal == (400, "bad_request")
    assert answer.message.startswith("card: ")


def test_an_empty_move_names_both_fields(api):
    seat, _ = api.table()

    assert seat.post("move").message == "round: required. card: required."


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seats": 5}, "seats"),
        ({"seats": True}, "seats"),
        ({"bots": ["oracle"]}, "bots"),
        ({"bots": "house"}, "bots"),
        ({"bots": ["house", "house"]}, "bots"),
        ({"turn_ms": 999}, "turn_ms"),
        ({"listed": "perhaps"}, "listed"),
        ({"name": "x" * 41}, "name"),
        ({"name": ["Ada"]}, "name"),
        (b"[]", "body"),
        (b"name=Ada", "body"),
        (b'{"name": "Zo\xeb"}', "body"),
        (b'{"a": ' + b"[" * 9 + b"]" * 9 + b"}", "body"),
        (b"[" * 10_000, "body"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_is_refused_with_the_field_named(api, body, field):
    answer = api.post("/api/matches", body)

    assert answer.refusal == (400, "bad_request")
    assert answer.message.startswith(f"{field}: ")


@pytest.mark.parametrize(
    ("body", "help_given"),
    [
        (b"name=Ada", """such as {"name": "Ada"}, not 'name=Ada'."""),
        ({"bots": "house"}, 'such as ["house"].'),
        ({"bots": ["house"] * 4}, "up to 3 strategies"),
        ({"bots": ["house", "hose"]}, "not 'hose'."),
        ({"bots": ["\ud800"]}, "not '\\ud800'."),
    ],
    ids=ascii,
)
def test_a_refusal_shows_what_arrived_or_what_to_send(api, body, help_given):
    assert help_given in api.post("/api/matches", body).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content_type", ["application/x-www-form-urlencoded", "multipart/form-data", "text/plain"]
)
def test_a_body_is_json_whatever_it_is_called(api, encoding, content_type):
    body = '{"name": "Zoë", "bots": [" Rank_Match "], "turn_ms": null}'.encode(encoding)

    seats = api.post("/api/matches", body, headers={"Content-Type": content_type}).ok()["state"][
        "seats"
    ]

    assert (seats[0]["name"], seats[1]["strategy"]) == ("Zoë", "rank-match")


@pytest.mark.parametrize("query", ["wait=-1", "wait=nan", "wait=soon", "since=x"])
def test_a_bad_query_is_refused_with_the_field_named(api, query):
    answer = api.get(f"/api/matches/{api.create().code}/state?{query}")

    assert answer.refusal == (400, "bad_request")
    assert answer.message.startswith(query.split("=")[0])


def test_letter_case_spaces_and_a_trailing_slash_make_no_difference(api):
    code = api.post("/api/matches/").ok()["code"]

    assert api.get(f"/api/matches/%20{code.lower()}%20/state/").ok()["code"] == code


def test_every_failure_under_api_is_json(api):
    assert api.get("/api").refusal == api.get("/api/nothing").refusal == (404, "not_found")
    assert api.get("/api/matches/%00/state").refusal == (404, "no_such_match")
    assert api.get("/api/matches?" + "a=1&" * 2000).refusal == (400, "bad_request")
    assert api.post("/api/matches", b" " * 3_000_000).refusal == (413, "too_large")
    wrong_method = api.get("/api/matches/K7MQ4/move")
    assert wrong_method.refusal == (405, "method_not_allowed")
    assert wrong_method.headers["Allow"] == "POST"


def test_an_unknown_agent_key_takes_no_seat(api):
    assert api.post("/api/matches", token="lak_mistyped").refusal == (401, "bad_token")


def test_too_many_new_tables_are_refused_with_a_time_to_wait(new_server):
    server = new_server(RATE_LIMITS="on", DJANGO_SETTINGS_MODULE="tests.system.frozen_time")
    api = Api(server.start().url)
    seat = api.create(bots=["random"])

    # A forwarded address is not believed, so changing it gains nothing.
    answers = (
        api.post("/api/matches", headers={"X-Forwarded-For": f"127.0.1.{number % 250}"})
        for number in range(1000)
    )
    allowed, refused = next((n, answer) for n, answer in enumerate(answers) if answer.status != 201)

    assert allowed == 299
    assert refused.refusal == (429, "rate_limited")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert seat.play_out()["status"] == "finished"
