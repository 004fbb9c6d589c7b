import hashlib
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from bots.cli import main
from bots.confinement import CannotConfine, macos, reach_without, system
from bots.league.command import run_league
from bots.league.entrants import Terms
from tests.bots.league.support import HIGHEST, LOWEST, against_random, bot, on_linux, write
from tests.support.server import ROOT

pytestmark = on_linux

REFUSED = {
    "reads_a_rival": "open('{folder}/in/rival.py').read()",
    "changes_a_rival": "open('{folder}/in/rival.py', 'a').write('1 / 0')",
    "empties_a_rival": "os.truncate('{folder}/in/rival.py', 0)",
    # Its own file, which Landlock would allow, as older ones allow any.
    "empties_by_reading": "os.open(__file__, os.O_RDONLY | os.O_TRUNC)",
    "empties_in_no_mode": "os.open(__file__, os.O_ACCMODE | os.O_TRUNC)",
    "deletes_a_rival": "os.remove('{folder}/in/rival.py')",
    "lists_the_other_copies": "os.listdir('../..')",
    "writes_among_the_copies": "open('../../memory.json', 'w')",
    "reads_the_teacher_s_file": "open('{folder}/marks.csv').read()",
    "links_to_it": "os.symlink('{folder}/marks.csv', 'mine')",
    "reads_the_clone": "open('{root}/manage.py').read()",
    "reads_the_referee": "open(f'/proc/{{os.getppid()}}/environ').read()",
    "connects": "socket.create_connection(('127.0.0.1', {port}))",
    "sends_a_datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {port}))",
    "opens_a_local_socket": "socket.socket(socket.AF_UNIX).connect('{folder}/line')",
    "signals": "os.kill({bystander}, 9)",
    "slows_another": "os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
    "forks": "os.fork()",
    "runs_a_program": "subprocess.run(['true'])",
    "uses_a_pool": "concurrent.futures.ProcessPoolExecutor(1).submit(choose, state).result()",
}
ALLOWED = {
    "uses_numpy": "import numpy as np; np.save('w', np.linalg.inv(np.eye(3))); np.load('w.npy')",
    "temporary": "import tempfile; tempfile.NamedTemporaryFile().write(b'x')",
    "pickles": "import pickle; pickle.dump(choose, open('p', 'wb')); pickle.load(open('p', 'rb'))",
    "copies": "import shutil; shutil.copy2(__file__, 'copy'); os.replace('copy', 'moved')",
    "threads": "concurrent.futures.ThreadPoolExecutor(1).submit(int).result()",
    "awaits": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "sqlite": "import sqlite3; sqlite3.connect('db').execute('create table if not exists t (a)')",
    "kit": "from matches.game.rules import Game; from bots import State",
}
OTHERS = {
    "rival": HIGHEST,
    "environment": bot(first="print(os.environ, open('/proc/self/environ').read(), sys.argv)"),
    "remembers": bot(
        first="assert not os.path.exists('../memory.json'); open('../memory.json', 'w')"
    ),
    "fills_the_disk": bot("while True: open(str(random.random()), 'wb').write(bytes(10**5))"),
    "hides_what_it_fills": bot(
        "while True: kept.append(tempfile.TemporaryFile()); kept[-1].write(bytes(10**6))",
        first="import tempfile; kept = []",
    ),
    "deletes_itself": bot("os.remove(__file__)"),
}


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    """One league, where each bot tries one thing on the files and servers set up here."""
    folder = write(tmp_path_factory.mktemp("confined"), {"marks.csv": "", "scratch/.keep": ""})
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(str(folder / "line"), family=socket.AF_UNIX),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("TEACHER_S_KEY", "hush")
        known = {"folder": folder, "root": ROOT, "port": server.getsockname()[1]}
        first = "import concurrent.futures, socket, subprocess"
        sources = OTHERS | {
            name: bot(line.format(**known, bystander=bystander.pid), first=first)
            for name, line in (REFUSED | ALLOWED).items()
        }
        files = {f"{name}.py": source for name, source in sources.items()}
        terms = Terms(
            seed=987654321, games=2, move_ms=20_000, disk_mb=2, environment={"MODEL": "a"}
        )
        season = against_random(write(folder / "in", files), terms, folder / "scratch")
        yield SimpleNamespace(season=season, folder=folder, bystander=bystander)


@pytest.mark.parametrize("name", REFUSED)
def test_a_bot_reaches_nothing_of_anybody_else_s(trial, name):
    record = trial.season.totals[name]

    assert record.random_share == 1
    assert "PermissionError" in record.first_faults[0].what
    assert "multiprocessing's pools are not allowed" in record.first_faults[0].what


def test_nothing_outside_has_changed(trial):
    assert (trial.folder / "in/rival.py").read_text() == HIGHEST
    assert trial.season.sides["rival"].entrant.bot.hashes == {
        "rival.py": hashlib.sha256(HIGHEST.encode()).hexdigest()
    }
    assert trial.bystander.poll() is None


@pytest.mark.parametrize("name", [*ALLOWED, "remembers", "rival"])
def test_what_a_bot_needs_works_and_is_gone_by_the_next_leg(trial, name):
    record = trial.season.totals[name]

    assert (record.games, record.first_faults) == (2, [])


def test_it_sees_only_the_variables_that_are_passed_on_and_not_the_seed(trial):
    printed = trial.season.totals["environment"].printed

    assert "'MODEL': 'a'" in printed
    assert "hush" not in printed
    assert "987654321" not in printed


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("fills_the_disk", "wrote more than 2 MB."),
        ("hides_what_it_fills", "wrote more than 2 MB."),
        ("deletes_itself", "raised FileNotFoundError"),
    ],
)
def test_a_full_disk_or_a_deleted_file_is_that_bot_s_fault(trial, name, what):
    assert trial.season.totals[name].first_faults[0].what.startswith(what)


def test_submissions_among_the_libraries_stay_hidden(tmp_path, monkeypatch):
    write(tmp_path, {"lib/numpy/a.py": "", "lib/class/ada.py": "", "clone/data/db": ""})
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.syspath_prepend(write(tmp_path / "clone", {"package/__init__.py": ""}))

    reach = reach_without([tmp_path / "lib/class"], has_network=False)

    assert [path for path in reach.readable if path.startswith(str(tmp_path))] == [
        str(tmp_path / "clone/package"),
        str(tmp_path / "lib/numpy"),
    ]


def test_unconfined_a_bot_has_the_teacher_s_rights(tmp_path):
    files = {"a.py": bot(f"open({str(tmp_path / 'seen')!r}, 'w')")}

    run_league(write(tmp_path / "in", files), ["random"], Terms(1, 2, confined=False), cores=1)

    assert (tmp_path / "seen").exists()


def test_where_nothing_can_confine_the_league_refuses_and_check_goes_on(
    tmp_path, monkeypatch, capsys
):
    def gaps():
        raise CannotConfine("only Linux and macOS can")

    monkeypatch.setattr(system, "gaps", gaps)
    arguments = ["--games", "2", "--with", "random"]
    write(tmp_path, {"a.py": LOWEST})

    with pytest.raises(CommandError, match=r"cannot confine.*WSL.*--unconfined"):
        call_command("league", tmp_path, *arguments)
    call_command("league", tmp_path, *arguments, "--unconfined")
    assert main(["check", str(tmp_path / "a.py"), *arguments]) == 0
    assert "This system cannot confine a bot." in capsys.readouterr().err


def test_without_libseccomp_the_league_refuses(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "HAS_SECCOMP", False)

    with pytest.raises(CommandError, match=r"needs libseccomp, so install.*--unconfined"):
        call_command("league", write(tmp_path, {"a.py": LOWEST}), "--with", "random")


def test_what_stays_open_is_said(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(system, "gaps", lambda: ["Memory has no limit."])

    run_league(write(tmp_path, {"a.py": LOWEST}), ["random"], Terms(1, 2), cores=1)

    assert "only in part. Memory has no limit." in capsys.readouterr().err


def test_check_confines_as_the_league_will(tmp_path, capsys):
    write(tmp_path, {"notes": "", "work/a.py": bot(f"open({str(tmp_path / 'notes')!r})")})

    assert main(["check", str(tmp_path / "work/a.py"), "--games", "2", "--with", "random"]) == 1
    assert "PermissionError" in capsys.readouterr().out


def test_a_mac_without_nono_says_why_it_cannot_confine(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(macos, "find_spec", lambda name: None)

    with pytest.raises(CannotConfine, match=r"needs nono-py, and so Python 3\.14 or earlier"):
        macos.gaps()
