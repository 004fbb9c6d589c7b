import csv
import hashlib
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from bots.cli import main
from bots.league import report
from tests.bots.league.support import HIGHEST, LOWEST, bot, write
from tests.bots.support import environment, finish
from tests.support.docs import code_block
from tests.support.server import ROOT, eventually


def league(*arguments, cwd):
    shell = {name: value for name, value in environment().items() if name != "DATA_DIR"}
    return subprocess.Popen(
        [sys.executable, ROOT / "manage.py", "league", *map(str, arguments)],
        cwd=cwd,
        env=shell,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_it_prints_json_and_writes_the_grade_sheet_and_pages(tmp_path):
    files = {"=1+1.py": LOWEST, "random.py": HIGHEST, "प्रिया.py": "def choose(:"}
    arguments = [".", "--with", "Normal", "--games", "5", "--seed", "3", "--out", "out", "--json"]

    status, output, errors = finish(league(*arguments, cwd=write(tmp_path, files)))

    assert (status, errors) == (0, "Each deck is played from both seats, so that is 6 games.\n")
    printed = json.loads(output)
    rows = {row["name"]: row for row in printed["standings"]}
    assert (printed["seed"], set(rows)) == (3, {"house", "=1+1", "random"})
    assert [each["name"] for each in printed["not_loaded"]] == ["प्रिया"]
    for row in rows.values():
        assert row["won"] + row["drawn"] + row["lost"] == 12
        assert row["low"] <= row["score"] == (row["won"] + row["drawn"] / 2) / 12 <= row["high"]
    with (tmp_path / "out/standings.csv").open(encoding="utf-8-sig") as file:
        sheet = {row["name"]: row for row in csv.DictReader(file)}
    assert float(sheet["'=1+1"]["score"]) == round(rows["=1+1"]["score"], 4)
    assert "SyntaxError" in sheet["प्रिया"]["notes"]
    assert hashlib.sha256(LOWEST.encode()).hexdigest() in (tmp_path / "out/index.html").read_text()
    assert {page.stem for page in tmp_path.glob("out/entrants/*")} == {"1-1", "random", "प्रिया"}
    assert {path.name for path in tmp_path.iterdir()} == {*files, "out"}


def test_the_grade_sheet_has_each_student_s_id_file_and_lateness(tmp_path, capsys):
    files = {
        "ash_LATE_101_9001_mine.py": LOWEST,
        "birch_102_9002_bot.py": bot("1 / 0"),
        "cedar_103_text.html": "",
    }
    write(tmp_path, {"entrants/earlier.html": report.MARK, "entrants/teacher.html": ""})

    call_command("league", write(tmp_path / "in", files), "--games", 2, "--out", tmp_path)

    assert {page.stem for page in tmp_path.glob("entrants/*")} == {
        "ash",
        "birch",
        "cedar",
        "teacher",
    }
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        sheet = list(csv.DictReader(file))
    assert [(row["name"], row["id"], row["file"], row["late"], row["rank"]) for row in sheet] == [
        ("ash", "101", "mine.py", "True", "1"),
        ("birch", "102", "bot.py", "False", ""),
        ("cedar", "103", "", "False", ""),
    ]
    assert sheet[1]["score"] == ""
    printed = capsys.readouterr().out
    seed = re.search(r"Seed: (\d+)", printed)[1]
    assert [page.name for page in tmp_path.rglob("*.html") if seed in page.read_text()] == [
        "index.html"
    ]
    assert re.search(r"played at random throughout .* birch \[bot.py\]", printed)
    assert re.search(r"not loaded +cedar\n", printed)
    assert "ash [mine.py, late]" in printed


def test_the_table_is_printed_when_the_report_cannot_be_written(tmp_path, capsys):
    write(tmp_path, {"in/a.py": LOWEST, "in/b.py": LOWEST, "taken": ""})

    with pytest.raises(CommandError, match=r"The report was not written\. .*taken"):
        call_command("league", tmp_path / "in", "--games", 2, "--out", tmp_path / "taken")

    assert re.search(r"50.0% .* a \[a.py\]", capsys.readouterr().out)


def is_running(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and ") Z " not in status.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_it_leaves_no_process_behind(tmp_path, monkeypatch, stop):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    noted = tmp_path / "processes"
    stubborn = bot(
        "child = subprocess.Popen(['sleep', '100'])",
        f"print(child.pid, os.getpid(), os.getppid(), file=open({str(noted)!r}, 'a'))",
        "time.sleep(100)",
        first="import subprocess",
    )
    arguments = ["--move-ms", 99_000, "--unconfined"]  # so that it can start a process
    command = league(write(tmp_path / "in", {"a.py": stubborn}), *arguments, cwd=tmp_path)
    processes = eventually(lambda: noted.exists() and noted.read_text().split())

    os.kill(command.pid, stop)

    status, _, errors = finish(command)
    eventually(lambda: not any(map(is_running, processes)), seconds=10)
    if stop == signal.SIGINT:
        assert (status, errors) == (130, "CommandError: Interrupted.\n")
        assert list(tmp_path.glob("league-*")) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone"], "There is no folder or zip at gone"),
        (["in/a.py"], "neither a folder nor a zip"),
        (["empty"], "empty holds no bots"),
        (["in", "--with", "hose"], "no strategy called 'hose'"),
        (["in", "--games", "0"], "--games must be from 1 to"),
        (["in", "--move-ms", "-1"], "--move-ms must be from 1 to"),
        (["in", "--with", "notebooks/b.ipynb"], "--with b.ipynb: It holds no .py file"),
        (["in", "--env", "NOBODY_SET_THIS"], "NOBODY_SET_THIS, which is not set"),
        (["in", "--env", "KEY=hush"], "^--env takes names alone. Set KEY in your shell.$"),
        (["notebooks"], "needs two entrants that load, and this has 0.*\nb: It holds no .py file"),
    ],
)
def test_a_mistake_is_named(tmp_path, monkeypatch, arguments, message):
    files = {"in/a.py": LOWEST, "in/b.py": LOWEST, "empty/.DS_Store": "", "notebooks/b.ipynb": ""}
    monkeypatch.chdir(write(tmp_path, files))

    with pytest.raises(CommandError, match=message):
        call_command("league", *arguments)


@pytest.mark.parametrize(
    ("source", "status", "verdict"),
    [
        (None, 0, "Ready: it loads, and made no fault in 2 games."),
        (bot("return state['stak']"), 1, "Not ready: 22 of its moves were replaced"),
        ("def pick(state): ...", 1, "Not ready: it would not be loaded. mine.py has no function"),
    ],
)
def test_check_gives_a_student_the_verdict(tmp_path, capsys, source, status, verdict):
    mine = write(tmp_path, {"mine.py": source or code_block("league.md", "python")}) / "mine.py"

    assert main(["check", str(mine), "--games", "2", "--with", "easy"]) == status

    printed = "".join(capsys.readouterr())
    assert "mine.py" in printed
    assert verdict in printed
    assert ("KeyError: 'stak'" in printed) == ("stak'" in (source or ""))


def test_one_version_meets_another_and_is_graded(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"v1.py": LOWEST, "v2.py": LOWEST}))
    arguments = ["--games", "2", "--seed", "1", "--grade"]

    assert main(["check", "v2.py", "--with", "v1.py", *arguments]) == 0

    printed = capsys.readouterr().out
    assert re.search(r"^v1 +50.0% ", printed, re.MULTILINE)
    grade = r"give away (\S+)% of winning chance a game \(95% interval: (\S+) to (\S+)%"
    mean, low, high = map(float, re.search(grade, printed).groups())
    assert low < 10 < mean < high
