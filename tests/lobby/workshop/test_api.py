import pytest

from tests.bots.support import run
from tests.support.agents import register
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sources import BROKEN, COUNTER, HIGHEST, LOWEST, bids_of, doing
from tests.support.tournaments import ApiTournament


def test_a_source_is_tested_with_no_token(api):
    source = doing("print('hi')", "assert state['round'] < 11", "return min(state['you']['hand'])")

    told = api.post("/api/agents/test", {"source": source, "against": "Easy", "games": 5}).ok()

    assert told["won"] + told["drawn"] + told["lost"] == told["games"] == told["faults"] == 5
    assert (told["first_fault"]["line"], told["printed"]) == (3, "hi\n" * 55)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({}, 400, "source: required"),
        ({"source": 3}, 400, "source: must be the text"),
        ({"source": "#" * 20_001}, 400, "at most 20,000 characters"),
        ({"source": "#" * 300_000}, 413, "256 KiB"),
        ({"source": LOWEST, "games": 11, "against": "perfect"}, 400, "at most 10"),
        ({"source": LOWEST, "games": 0}, 400, "games:"),
        ({"source": "x = '\ud800'"}, 400, "source: should be a valid string"),
    ],
)
def test_a_bad_body_is_named(api, body, status, said):
    answer = api.post("/api/agents/test", body)

    assert (answer.status, said in answer.message) == (status, True), answer


def test_a_file_from_windows_at_the_greatest_length_is_taken(api):
    source = "\ufeff" + (LOWEST + "#").ljust(20_000, "\N{IZAKAYA LANTERN}").replace("\n", "\r\n")

    assert api.post("/api/agents/test", {"source": source, "games": 1}).ok()["faults"] == 0


def test_a_hosted_agent_survives_a_kill_with_its_globals(new_server):
    server = new_server().start()
    api = Api(server.url)
    [agent] = register(server, api, 1)
    assert api.post("/api/agents/host", {"source": COUNTER}).refusal == (401, "bad_token")
    hosted = api.post("/api/agents/host", {"source": COUNTER}, token=agent.key).ok()
    assert hosted == {"name": agent.name, "version": 1}
    assert agent.call(accept=1).refusal == (409, "hosted")
    seat = api.create(agents=[agent.name])
    for number in range(1, 5):
        seat.move(number, number, wait=30).ok()
    assert agent.call().ok()["playing"] == []

    server.kill()
    server.start()

    state = seat.play_out()
    assert bids_of(state, 1) == list(range(1, 12))
    assert not any(each["auto"] for each in state["rounds"])


def test_the_kit_hosts_a_file_and_names_the_line_of_a_bad_one(new_server, tmp_path):
    server = new_server().start()
    api, file = Api(server.url), tmp_path / "mine.py"
    [agent] = register(server, api, 1)

    def lantern_bot(*arguments):
        return run("-m", "bots", *arguments, BASE=server.url, AGENT_KEY=agent.key)

    file.write_text("import math\nimport numpy\n")
    status, _, errors = lantern_bot(file, "--host")
    assert (status, "at line 2: ModuleNotFoundError" in errors) == (1, True)
    file.write_text("def choose(state): pass\n")
    status, _, errors = lantern_bot(file, "--host")
    assert (status, "choose returned None" in errors) == (1, True)
    file.write_text(f"# é\n{LOWEST}", encoding="utf-8-sig", newline="\r\n")
    assert "as version 1" in lantern_bot(file, "--host")[1]
    assert [each["name"] for each in api.get("/api/agents").ok()["agents"]] == [agent.name]
    assert lantern_bot("--unhost")[0] == 0
    assert api.get("/api/agents").ok()["agents"] == []


def test_the_server_plays_entries_and_takes_a_new_source_between_rounds(api):
    tournament = ApiTournament(api, rounds=2)
    ada = tournament.post("join", {"name": "Ada", "source": LOWEST}).ok()
    tournament.post("join", {"name": "Bo", "source": BROKEN}).ok()
    refused = tournament.post("join", {"name": "Cy", "source": "\n)"})
    assert (refused.refusal, refused.body["error"]["line"]) == ((422, "bad_source"), 2)

    def adas_bids(number):
        tournament.next(number).ok()
        eventually(lambda: tournament.state()["tables"][-1]["status"] == "finished")
        table = tournament.state()["tables"][-1]
        return bids_of(api.state(table["code"]), table["entrants"].index(ada["entrant"]))

    assert adas_bids(1) == list(range(1, 12))
    assert (
        tournament.post("join", {"source": HIGHEST}, ada["token"]).ok()["entrant"] == ada["entrant"]
    )
    assert adas_bids(2) == list(range(11, 0, -1))
    assert [row["played"] for row in tournament.state()["standings"]] == [2, 2]
