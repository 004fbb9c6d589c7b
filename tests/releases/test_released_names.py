"""Programs written against a release keep working."""

import re
import subprocess
import sys

import pytest

from matches.released import MOVED
from tests.support.server import ROOT
from tests.support.tables import guest, play_out, table


def test_an_old_path_works_as_a_program_s_first_import_and_needs_no_django():
    program = "import matches.game.view as old, sys; old.state_for; exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_the_project_itself_imports_no_old_path():
    old = "|".join(re.escape(path) for path in MOVED if ":" not in path)
    sources = [
        file
        for package in ("benchmarks", "bidder", "bots", "config", "lobby", "matches", "replay")
        for file in (ROOT / package).rglob("*.py")
        if "migrations" not in file.parts
    ]

    assert [f for f in sources if re.search(rf"(from|import) ({old})\b", f.read_text())] == []


@pytest.mark.django_db
def test_the_released_ways_to_change_a_match_and_hear_of_its_finish_still_work():
    from matches.snapshot import load

    from matches import services
    from matches.services.change import changing
    from matches.signals import match_finished

    heard = []

    def hear(snapshot, **_):
        heard.append(snapshot.match.code)

    match_finished.connect(hear)
    players = guest(), guest()
    finished, abandoned = table(*players), table(*players)
    with changing(finished.lower()) as change:
        change.match.listed = False
        change.log("admin_acted", action="unlist")
    play_out(finished, *players)
    services.abandon(abandoned)

    assert (heard, load(finished).match.listed) == ([finished], False)
