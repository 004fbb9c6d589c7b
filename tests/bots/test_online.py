import signal
import subprocess
import sys

import pytest

from bots import Client
from bots.cli import main
from tests.bots.league.support import LOWEST, bot, write
from tests.bots.support import environment, finish, own_bids, start
from tests.support.agents import register
from tests.support.api import Api
from tests.support.server import ROOT, eventually

# Its one global is the hand, so it plays a spent card at once if it meets two matches.
FORGETFUL = """
def choose(state):
    global hand
    if state["round"] == 1:
        hand = list(range(1, 12))
    return hand.pop(0)

def on_finish(state):
    print("heard", state["code"])
"""


@pytest.fixture(scope="module")
def agents(server):
    return register(server, Api(server.url), 5)


@pytest.fixture
def go_online(tmp_path):
    started = []

    def go(agent, source, *options, base=None):
        file = write(tmp_path, {"mine.py": source}) / "mine.py"
        arguments = ("-m", "bots", file, "--online", "--no-ladder", *options)
        started.append(start(*arguments, AGENT_KEY=agent.key, BASE=base or address(agent)))
        assert started[-1].stderr.readline().startswith("Online at")
        return started[-1]

    yield go
    for process in started:
        process.kill()
        process.communicate()


def address(agent):
    return f"http://{agent.api.address}"


def is_online(agent):
    return agent.name in [each["name"] for each in agent.api.get("/api/agents").ok()["agents"]]


def challenge(agent):
    return Client(address(agent)).create(agents=agent.name)


def play_rounds(seats, rounds):
    for number in rounds:
        for seat in seats:
            seat.bid(number, 12 - number)


def its_bids(seat):
    return [(each["bids"][1], 1 in each["auto"]) for each in seat.refresh()["rounds"]]


IN_ORDER = [(card, False) for card in range(1, 12)]


def test_it_plays_matches_at_once_and_finishes_them_after_going_offline(agents, go_online):
    agent = agents.pop()
    process = go_online(agent, FORGETFUL, "--tables", "2")
    seats = [challenge(agent), challenge(agent)]
    assert agent.api.post("/api/matches", {"agents": [agent.name]}).status == 409
    play_rounds(seats, range(1, 5))

    process.terminate()
    eventually(lambda: not is_online(agent), seconds=10)
    play_rounds(seats, range(5, 12))

    status, output, errors = finish(process)
    assert (status, "random card" in errors) == (0, False)
    for seat in seats:
        assert its_bids(seat) == IN_ORDER
        assert f"heard {seat.code}\n{seat.code}: you " in output
        assert f". {seat.replay_url}\n" in output


def test_a_second_signal_ends_it_and_a_new_run_picks_the_match_up(agents, go_online):
    agent = agents.pop()
    process, seat = go_online(agent, LOWEST), challenge(agent)
    play_rounds([seat], range(1, 3))

    process.send_signal(signal.SIGINT)
    eventually(lambda: not is_online(agent), seconds=10)
    process.send_signal(signal.SIGINT)
    assert finish(process)[0] == -signal.SIGINT
    go_online(agent, LOWEST)
    play_rounds([seat], range(3, 12))

    assert its_bids(seat) == IN_ORDER


def test_a_fault_costs_one_random_card_and_prints_the_state(agents, go_online):
    agent = agents.pop()
    faults = ["1 / 0", "sys.exit()", "return 12"]
    source = bot(*(f"if state['round'] == {n}: {fault}" for n, fault in enumerate(faults, 2)))
    process, seat = go_online(agent, source), challenge(agent)

    play_rounds([seat], range(1, 12))
    process.terminate()

    status, _, errors = finish(process)
    assert (status, any(by_clock for _, by_clock in its_bids(seat))) == (0, False)
    assert f"{seat.code}: A random card is played. In round 2, the strategy raised ZeroD" in errors
    assert errors.count("A random card is played.") == errors.count(f'"code": "{seat.code}"') == 3


def test_it_rides_out_lost_answers_and_a_proxy_s_own_pages(agents, go_online, proxy):
    agent = agents.pop()
    proxy.mishap = {3: "drop", 5: (502, {}), 6: "cut", 8: (404, {})}.get
    go_online(agent, FORGETFUL, base=proxy.url)
    seat = challenge(agent)

    play_rounds([seat], range(1, 12))

    assert its_bids(seat) == IN_ORDER


def test_the_manual_s_loop_can_be_played_by_name(agents, server, tmp_path, capsys):
    agent = agents.pop()
    manual = (ROOT / "docs/online.md").read_text(encoding="utf-8")
    loop = manual.split("Without the kit:\n\n```python\n")[1].split("```")[0]
    # The ladder would otherwise go on pairing it with other tests' agents.
    write(
        tmp_path, {"mine.py": LOWEST, "loop.py": loop.replace('"ladder": True', '"ladder": False')}
    )
    shell = environment(BASE=server.url, AGENT_KEY=agent.key)

    with subprocess.Popen([sys.executable, "-S", tmp_path / "loop.py"], env=shell) as looping:
        try:
            eventually(lambda: is_online(agent))
            against = ["--against", agent.name.upper(), "easy"]
            assert main([f"{tmp_path}/mine.py", "--base", server.url, *against]) == 0
        finally:
            looping.kill()

    state = Client(server.url, agent.key).seat_at(capsys.readouterr().out[:5]).state
    assert (state["seat_count"], own_bids(state)) == (3, list(range(1, 12)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--online"], "Only a registered agent can stay online."),
        (["--online", "--key", "lak_unknown"], "unknown or revoked"),
        (["--against", "hose"], "The house bots are random, rank-match"),
    ],
)
def test_a_mistake_gets_one_line(server, tmp_path, capsys, arguments, cause):
    mine = write(tmp_path, {"mine.py": LOWEST}) / "mine.py"

    assert main([str(mine), "--base", server.url, *arguments]) == 1

    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--tables", "2"], "--tables needs --online"),
        (["--online", "--tables", "0"], "--tables must be from 1 to 100"),
        (["--online", "--matches", "2"], "--matches cannot go with --online"),
    ],
)
def test_options_that_do_not_go_together_are_named(capsys, arguments, cause):
    with pytest.raises(SystemExit):
        main(["mine.py", *arguments])
    assert cause in capsys.readouterr().err
