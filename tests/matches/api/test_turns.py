from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.agents import lowest, register
from tests.support.api import Api
from tests.support.server import eventually


@pytest.fixture(scope="module")
def spare_agents(server):
    return register(server, Api(server.url), 12)


@pytest.fixture
def agent(spare_agents):
    agent = spare_agents.pop()
    agent.call(accept=3).ok()
    yield agent
    agent.call()


def listed(api, agent):
    return [each for each in api.get("/api/agents").ok()["agents"] if each["name"] == agent.name]


def test_a_challenge_wakes_a_parked_call_with_its_own_view_alone(api, agent):
    with ThreadPoolExecutor() as pool:
        parked = pool.submit(agent.call, 30, accept=3)
        person = api.create(agents=[f" {agent.name.upper()} "])
        assert parked.result().ok()["playing"] == [person.code]
    person.move(1, 9).ok()

    [state] = agent.call(accept=3).ok()["turns"]

    assert state == api.get(f"/api/matches/{person.code}/state", token=agent.key).ok() | {
        "ms_left": state["ms_left"]
    }
    assert (state["you"]["seat"], state["seats"][0]["hand"]) == (1, list(range(1, 12)))


def test_it_plays_several_matches_to_their_ends(api, agent):
    people = [api.create(agents=[agent.name]) for _ in range(3)]
    assert listed(api, agent) == [{"name": agent.name, "rating": 1500, "busy": True}]

    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda person: person.play_out(max), people)
        assert agent.play_until_idle(accept=3) == {person.code for person in people}

    assert [state["rounds"][-1]["bids"] for state in results] == [[1, 11]] * 3


def test_a_bad_move_is_refused_alone_and_a_good_one_is_safe_to_repeat(api, agent):
    code = api.create(agents=[agent.name]).code
    good = {"Code": code.lower(), "round": "1", "card": 7.0}
    bad = [{"code": code, "round": 5, "card": 1}, {"code": code, "card": "x"}, 7]

    for _ in range(2):
        answer = agent.call(30, accept=3, moves=[*bad, good, good | {"Code": "22222"}]).ok()
        assert [(each["code"], each["error"]["code"]) for each in answer["refused"]] == [
            (code, "wrong_round"),
            (code, "bad_request"),
            (None, "bad_request"),
            ("22222", "no_such_match"),
        ]
        assert (answer["turns"], answer["playing"]) == ([], [code])


def test_challenges_that_arrive_together_never_exceed_what_it_accepts(api, agent):
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(api.post, ["/api/matches"] * 10, [{"agents": [agent.name]}] * 10))

    assert [each.refusal for each in answers if each.status != 201] == [(409, "agent_busy")] * 7


def test_a_repeated_challenge_makes_one_table_even_if_that_leaves_it_busy(api, agent):
    agent.call(accept=1)
    once = {"headers": {"Idempotency-Key": "a long enough key"}}

    first, again = (api.post("/api/matches", {"agents": [agent.name]}, **once) for _ in range(2))

    assert first.ok()["code"] == again.ok()["code"]


def test_a_host_seats_it_once_and_it_is_gone_at_once_when_it_says_so(api, agent):
    host = api.create(seats=3)
    guest = api.join(host.code)
    other = api.create(seats=3)

    assert guest.post("agents", {"name": agent.name}).refusal == (403, "not_host")
    assert host.post("agents", {"name": "Nobody"}).refusal == (404, "no_such_agent")
    for _ in range(2):
        assert host.post("agents", {"name": agent.name}).ok()["seats"][2]["kind"] == "agent"
    agent.call()
    assert other.post("agents", {"name": agent.name}).refusal == (409, "agent_offline")
    assert listed(api, agent) == []


def test_a_key_revoked_in_another_process_ends_its_parked_call(server, agent):
    revoke = (
        "from matches import services; "
        f"services.revoke_key(AgentKey.objects.get(agent__name={agent.name!r}))"
    )
    with ThreadPoolExecutor() as pool:
        parked = pool.submit(agent.call, 60, accept=3)
        server.manage("shell", "-c", revoke)

        assert parked.result().refusal == (401, "bad_token")


def test_only_a_key_or_an_entrant_s_token_will_do(api):
    for token in (None, "lak_unknown", api.create().token):
        assert api.post("/api/turns", token=token).refusal == (401, "bad_token")


def test_the_ladder_gives_an_idle_agent_a_rated_match(api, agent):
    [state] = agent.call(30, accept=1, ladder=True).ok()["turns"]
    assert state["rated"]

    agent.call(accept=1, moves=[lowest(state)])
    agent.play_until_idle(accept=1)

    rows = eventually(lambda: api.get("/api/leaderboard?limit=200").ok()["rows"])
    assert [(row["kind"], row["matches"]) for row in rows if row["name"] == agent.name] == [
        ("agent", 1)
    ]
