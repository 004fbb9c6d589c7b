import pytest

from bots import Client
from tests.bots.league.support import LOWEST, write
from tests.bots.support import finish, start
from tests.bots.test_online import FORGETFUL
from tests.support.agents import register
from tests.support.server import eventually


@pytest.fixture
def enter(server, tmp_path):
    started = []

    def enter(code, source, *options, **settings):
        file = write(tmp_path, {f"{len(started)}.py": source}) / f"{len(started)}.py"
        started.append(start("-m", "bots", file, "--join", code, *options, **settings))
        assert started[-1].stderr.readline().startswith('Entered "Friday"')
        return started[-1]

    yield enter
    for process in started:
        process.kill()
        process.communicate()


class Tournament:
    def __init__(self, api, **options):
        made = api.post("/api/tournaments", {"name": "Friday", **options}).ok()
        self.api, self.code, self.token = api, made["code"], made["token"]

    def read(self):
        return self.api.get(f"/api/tournaments/{self.code}").ok()

    def post(self, action, **body):
        return self.api.post(f"/api/tournaments/{self.code}/{action}", body, token=self.token).ok()

    def play_round(self, number):
        self.post("next", round=number)
        eventually(lambda: all(table["status"] == "finished" for table in self.read()["tables"]))


def test_a_guest_bot_and_a_registered_agent_play_a_whole_tournament(server, api, enter):
    tournament, (agent,) = Tournament(api, rounds=2), register(server, api, 1)
    guest = enter(f"{server.url}/t/{tournament.code}", FORGETFUL, "--name", "Ада")
    registered = enter(tournament.code.lower(), FORGETFUL, BASE=server.url, AGENT_KEY=agent.key)

    tournament.play_round(1)
    tournament.play_round(2)

    results = [finish(guest), finish(registered)]
    final = tournament.read()
    assert {row["name"] for row in final["standings"]} == {"Ада", agent.name}
    for status, output, _ in results:
        assert (status, output.count("heard "), output.count("/replay/")) == (0, 2, 2)
        assert output.endswith("The tournament is over. Rank 1 of 2. Points: 1. Matches: 2.\n")
    for table in final["tables"]:
        assert not any(each["auto"] for each in Client(server.url).log(table["code"])["rounds"])


def test_a_signal_withdraws_it_and_its_key_brings_it_back(server, api, enter, agent_key):
    tournament, shell = Tournament(api), {"BASE": server.url, "AGENT_KEY": agent_key}
    process = enter(tournament.code, LOWEST, **shell)

    process.terminate()

    assert finish(process)[0] == 0
    assert [row["withdrawn"] for row in tournament.read()["standings"]] == [True]
    enter(tournament.code, LOWEST, **shell)
    assert [row["withdrawn"] for row in tournament.read()["standings"]] == [False]


def test_it_comes_back_if_it_missed_a_match_or_its_removal_is_undone(server, api, enter):
    tournament = Tournament(api)
    process = enter(tournament.code, LOWEST, BASE=server.url)
    script = f"""
import time
from lobby.tournaments.models import Entrant
from lobby.tournaments.services import entries
entrants = Entrant.objects.filter(tournament__code={tournament.code!r})
entries.leave(entrants.get(), "absent")
while entrants.get().withdrawn:
    time.sleep(0.05)
entries.remove(entrants.get())
"""
    server.manage("shell", "--no-imports", "-c", script)
    assert "It plays on if that is undone" in process.stderr.readline()

    script = script.partition("entries.leave")[0] + "entries.restore(entrants.get())"
    server.manage("shell", "--no-imports", "-c", script)
    tournament.post("finish")

    assert finish(process)[:2] == (
        0,
        "The tournament is over. Rank 1 of 1. Points: 0. Matches: 0.\n",
    )
