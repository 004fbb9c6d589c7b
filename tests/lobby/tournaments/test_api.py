from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.agents import register
from tests.support.server import eventually
from tests.support.tournaments import ApiTournament


def test_a_swiss_runs_to_its_end_and_its_standings_follow_from_its_matches(api):
    tournament = ApiTournament(api, name="Friday", rounds=2).enter("Ada", "ada", "Cy")

    tournament.next(1).ok()
    assert tournament.next(2).refusal == (409, "round_in_play")
    tournament.play()
    tournament.next(2).ok()
    state = tournament.play()

    assert (state["status"], state["round"], len(state["tables"])) == ("finished", 2, 4)
    assert sorted(row["name"] for row in state["standings"]) == ["Ada", "Cy", "ada 2"]
    expected = {entrant: [0, 0] for entrant in [*tournament.tokens, None]}
    for table in state["tables"]:
        match = api.state(table["code"])
        for entrant, seat in zip(table["entrants"], match["seats"], strict=True):
            expected[entrant][0] += (seat["seat"] in match["winners"]) / len(match["winners"])
            expected[entrant][1] += seat["score"]
    for row in state["standings"]:
        assert ([row["points"], row["score"]], row["played"]) == (expected[row["entrant"]], 2)
    assert tournament.next(3).refusal == (409, "tournament_over")


def test_pressing_next_many_times_at_once_makes_one_round(api):
    tournament = ApiTournament(api, seats=4).enter(*"abcdef")

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(tournament.next, [1] * 6))

    for answer in answers:
        assert [len(table["entrants"]) for table in answer.ok()["tables"]] == [3, 3]
    assert (
        len({api.state(table["code"])["commitment"] for table in tournament.state()["tables"]}) == 2
    )


def test_with_a_pause_a_round_robin_plays_itself_out(api):
    tournament = ApiTournament(api, format="\uff32ound  Robin", pause_ms=0).enter(*"abc")
    tournament.next(1).ok()

    state = eventually(lambda: (now := tournament.play())["status"] == "finished" and now, 90)

    assert (state["round"], [row["played"] for row in state["standings"]]) == (3, [2, 2, 2])


def test_sitting_out_coming_late_and_ending_early(api):
    tournament = ApiTournament(api).enter("Ada", "Bo", "Cy")
    ada, bo, cy = tournament.tokens
    tournament.post("leave", token=tournament.tokens[cy]).ok()

    [table] = tournament.next(1).ok()["tables"]
    assert sorted(table["entrants"]) == [ada, bo]
    tournament.enter("Late")
    back = tournament.post("join", token=tournament.tokens[cy]).ok()
    assert (back["entrant"], back["token"]) == (cy, tournament.tokens[cy])
    assert tournament.post("finish", token=tournament.token).ok()["status"] == "finished"

    rows = tournament.play()["standings"]
    assert sum(row["points"] for row in rows) == 1
    assert sorted((row["played"], row["withdrawn"]) for row in rows) == [
        *[(0, False)] * 2,
        *[(1, False)] * 2,
    ]


def test_no_shows_earn_nothing_and_are_not_paired_again(api):
    tournament = ApiTournament(api, turn_ms=1000).enter("Gone", "Lost")
    state = tournament.next(1).ok()

    state = tournament.state(f"?since={state['version']}&wait=60")

    assert state["tables"][0]["status"] == "finished"
    for row in state["standings"]:
        assert (row["withdrawn"], row["points"], row["score"], row["played"]) == (True, 0, 0, 0)
    assert tournament.next(2).refusal == (409, "too_few_players")


def test_a_repeated_request_makes_one_tournament_and_one_entry(api):
    once = {"headers": {"Idempotency-Key": "a key that is long enough"}}
    first, again = (api.post("/api/tournaments", **once).ok() for _ in range(2))
    joins = [api.post(f"/api/tournaments/{first['code']}/join", **once).ok() for _ in range(2)]

    assert (first, joins[0]) == (again, joins[1])


def test_an_agent_enters_under_its_name_and_its_token_ends_with_its_key(server, api):
    [agent] = register(server, api, 1)
    tournament = ApiTournament(api).enter("Bo")
    entered = tournament.post("join", {"name": "Alias"}, agent.key).ok()
    code = tournament.next(1).ok()["tables"][0]["code"]
    assert agent.name in [row["name"] for row in entered["tournament"]["standings"]]
    for bearer in (agent.key, entered["token"]):
        assert api.post("/api/turns", token=bearer).ok()["playing"] == [code]

    key = f"AgentKey.objects.get(agent__name={agent.name!r})"
    server.manage("shell", "-c", f"from matches import services; services.revoke_key({key})")

    assert api.post("/api/turns", token=entered["token"]).status == 401
    assert api.get(f"/api/matches/{code}/state", token=entered["token"]).status == 401


def test_each_refusal_names_its_cause(api):
    tournament = ApiTournament(api).enter("Ada")
    [entrant] = tournament.tokens.values()

    assert tournament.post("next", {"round": 1}).refusal == (401, "bad_token")
    assert tournament.post("finish", token=entrant).refusal == (403, "not_organiser")
    assert tournament.post("leave", token=tournament.token).refusal == (401, "bad_token")
    assert tournament.next(1).refusal == (409, "too_few_players")
    assert tournament.next(3).refusal == (409, "wrong_round")
    assert api.get("/api/tournaments/T2222").refusal == (404, "no_such_tournament")
    assert ApiTournament(api, entry="people").post("join").refusal == (403, "not_admitted")
    assert api.post("/api/turns", {"accept": 1}, token=entrant).message.startswith("accept:")


@pytest.mark.parametrize(
    "body", [{"seats": 5}, {"format": "cup"}, {"seats": 3, "format": "round-robin"}, {"rounds": 0}]
)
def test_a_bad_option_is_named(api, body):
    assert api.post("/api/tournaments", body).message.startswith(f"{next(iter(body))}:")
