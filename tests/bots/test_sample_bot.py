import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from bots import sample_bot
from tests.bots.support import SAMPLE_BOT, finish, run, start
from tests.support.server import free_port

# With -I -S, Python can import nothing but its standard library.
ALONE = ("-I", "-S", SAMPLE_BOT)


def test_it_plays_a_house_bot_with_only_the_standard_library(server, api):
    status, output, errors = run(*ALONE, BASE=f"{server.url}/")

    assert (status, errors) == (0, "")
    state = api.state(re.search(r"/replay/(\w+)", output)[1])
    assert state["status"] == "finished"
    assert [seat["strategy"] for seat in state["seats"]] == [None, "house"]
    assert not any(resolved["auto"] for resolved in state["rounds"])
    assert ("You won" in output) == (0 in state["winners"])


def test_it_joins_by_a_code_in_any_case_or_by_a_link_and_waits_for_the_start(server, api):
    host = api.create(seats=3, auto_start=False)
    by_code = start(*ALONE, "--join", f" {host.code.lower()} ", BASE=server.url)
    by_link = start(*ALONE, "--join", f"{server.url}/m/{host.code}?from=chat")
    assert all("Seated" in bot.stdout.readline() for bot in (by_code, by_link))

    host.post("start").ok()

    assert host.play_out()["status"] == "finished"
    assert [finish(bot)[0] for bot in (by_code, by_link)] == [0, 0]


def test_it_carries_on_when_the_clock_has_played_for_it(server, api, monkeypatch):
    host = api.create(turn_ms=1000)

    def dawdle_once(state):
        host.move(state["round"], state["round"], wait=30 if state["round"] == 1 else 0)
        return state["you"]["hand"][0]

    monkeypatch.setattr(sample_bot, "choose", dawdle_once)
    sample_bot.play(server.url, host.code)

    state = host.state()
    assert state["status"] == "finished"
    assert 1 in state["rounds"][0]["auto"]


@pytest.mark.parametrize(
    ("base", "code", "cause"),
    [
        ("{server}", "ёж", "No table has that code"),
        ("{server}/rules", "K7MQ4", "Is BASE right?"),
        ("127.0.0.1:{closed}", "K7MQ4", "Is the server running"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(server, base, code, cause):
    base = base.format(server=server.url, closed=free_port())

    status, _, errors = run(*ALONE, "--join", code, BASE=base)

    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors


def test_a_choose_that_returns_nothing_is_told_so(server, monkeypatch):
    monkeypatch.setattr(sample_bot, "choose", lambda state: None)

    with pytest.raises(SystemExit, match="return statement"):
        sample_bot.play(server.url, None)


def test_its_choose_plays_offline_unchanged():
    output = StringIO()
    players = (f"{SAMPLE_BOT}:choose", "random")

    call_command("balance_sim", *players, games=100, seed=1, json=True, stdout=output)

    ours, theirs = json.loads(output.getvalue())["rows"][0]["wins"]
    assert ours > theirs


def test_with_a_key_it_plays_as_that_agent(server, agent_key, monkeypatch, capsys):
    monkeypatch.setattr(sample_bot, "KEY", agent_key)

    sample_bot.play(server.url, None)

    assert ": Ledger " in capsys.readouterr().out


def test_it_says_that_a_tournaments_code_is_one(server, api):
    code = api.post("/api/tournaments", {"name": "Class 4B"}).ok()["code"]

    for given in (code.lower(), f"{server.url}/t/{code}"):
        status, _, errors = run(*ALONE, "--join", given, BASE=server.url)

        assert (status, "the code of a tournament, Class 4B" in errors) == (1, True)
