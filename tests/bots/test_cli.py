import re
import signal
import time

import pytest

from bots.cli import main
from tests.bots.support import SAMPLE_BOT, finish, run, start


def test_it_plays_many_matches_and_counts_them(server, api, capsys):
    arguments = ["--base", server.url, "--matches", "2", "--against", "random", "Normal"]

    assert main([f"{SAMPLE_BOT}:choose", *arguments]) == 0

    *results, summary = capsys.readouterr().out.splitlines()
    states = [api.state(line[:5]) for line in results]
    assert [state["status"] for state in states] == ["finished"] * 2
    assert [seat["name"] for seat in states[0]["seats"]] == ["sample_bot", "Firefly", "Moth"]
    assert summary.startswith("Of 2 matches: ")
    losses = sum(0 not in state["winners"] for state in states)
    assert (f"you lost {losses}" in summary) == bool(losses)


def test_it_finds_the_server_in_an_invite_link(server, api, capsys):
    host = api.create(seats=3, bots=["random"])
    host.post("bots").ok()
    link = f"{server.url}/m/{host.code}"

    assert main([str(SAMPLE_BOT), "--join", link]) == 1
    assert capsys.readouterr().err == "This match has already started.\n"

    assert main([str(SAMPLE_BOT), "--join", link, "--key", "lak_secret"]) == 1
    assert f"add --base {server.url}" in capsys.readouterr().err


def test_ctrl_c_frees_the_seat(server, api):
    bot = start("-m", "bots", SAMPLE_BOT, "--seats", "2", "--unlisted", BASE=server.url)
    code = re.fullmatch(r"Seated at .*/m/(\w+)\n", bot.stderr.readline())[1]
    # Python notices a signal that lands just before a blocking read only when that read returns.
    time.sleep(0.3)

    bot.send_signal(signal.SIGINT)

    assert finish(bot) == (130, "", "")
    assert api.state(code)["seats"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.py"], "There is no file missing.py."),
        ([str(SAMPLE_BOT), "--join", "nonsense"], "neither a table's code"),
        ([str(SAMPLE_BOT), "--seats", "9"], "seats: "),
    ],
)
def test_a_mistake_gets_one_line(server, capsys, arguments, cause):
    assert main([*arguments, "--base", server.url]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_hosting_options_cannot_go_with_join(capsys):
    with pytest.raises(SystemExit):
        main([str(SAMPLE_BOT), "--join", "K7MQ4", "--matches", "3"])
    assert "--matches is for hosting" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [("bots.assistant", "mcp", "mcp"), ("bots.rl.example", "pettingzoo", "rl")],
)
def test_without_django_or_its_extra_a_part_says_what_to_install(module, package, extra):
    hide = f"sys.modules.update(django=None, {package}=None)"

    status, _, errors = run(
        "-c", f"import runpy, sys; {hide}; runpy.run_module({module!r}, run_name='__main__')"
    )

    assert (status, errors.count("\n")) == (1, 1)
    assert f"pip install '.[{extra}]'" in errors


def test_a_strategy_that_exits_is_a_failure(server, tmp_path, capsys):
    (tmp_path / "quits.py").write_text("import sys\ndef choose(state): sys.exit()")

    assert main([f"{tmp_path}/quits.py", "--base", server.url, "--matches", "5"]) == 1
    assert "In round 1, the strategy raised SystemExit" in capsys.readouterr().err


def test_it_prints_to_a_windows_log_file_and_tells_on_finish(server, tmp_path):
    (tmp_path / "Ада.py").write_text(
        "def choose(state): return state['you']['hand'][0]\n"
        "def on_finish(state): print(state['status'], '\\N{MINUS SIGN}3')"
    )

    status, output, _ = run(
        "-m", "bots", tmp_path / "Ада.py", BASE=server.url, PYTHONIOENCODING="cp1252"
    )

    assert (status, output.splitlines()[0]) == (0, "finished -3")
    assert r'"\u0410\u0434\u0430"' in output
