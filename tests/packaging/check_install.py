"""The package as a user installs it. Slow, and it needs a package index, so only CI names it."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.agents import register
from tests.support.api import Api
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.timeout(900)


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def built_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_serves_runs_a_league_and_solves_elsewhere(tmp_path, source):
    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    package = built_wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(scripts / "pip", "install", "--constraint", ROOT / "constraints.txt", package)
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()

    server = Server(elsewhere, DATABASE_URL="")
    server.program, server.cwd = [scripts / "lantern-auction"], elsewhere
    try:
        api = Api(server.start().url)
        seat = api.create(bots=["perfect"])
        assert seat.play_out()["status"] == "finished"
        table = api.get(f"/m/{seat.code}", headers={"Accept-Language": "es"}).ok()
        assert "Rondas anteriores" in table
        assert "Elige una carta" in api.get(re.search(r'"(/words/.+?)"', table)[1]).ok()
        source = "def choose(state): return state['you']['hand'][0]"
        [agent] = register(server, api, 1)
        api.post("/api/agents/host", {"source": source}, token=agent.key).ok()
        rounds = api.create(agents=[agent.name]).play_out()["rounds"]
        assert len(rounds) == 11
        assert not any(each["auto"] for each in rounds)
        for path in (
            "/",
            f"/m/{seat.code}",
            f"/replay/{seat.code}",
            "/bidder/",
            "/t/",
            "/bots/",
            "/admin/login/",
        ):
            files = re.findall(r'"(/static/[^"#]+)', api.get(path).ok())
            assert any(file.endswith(".css") for file in files)
            assert {api.get(file).status for file in files} == {200}
    finally:
        server.stop()
    assert "Traceback" not in server.log

    (elsewhere / "class").mkdir()
    shutil.copy(ROOT / "bots" / "sample_bot.py", elsewhere / "class" / "ada.py")
    league = ["league", "class", "--with", "house", "--games", "4", "--json", "--out", "results"]
    table = json.loads(run(scripts / "lantern-auction", *league, cwd=elsewhere))
    assert {row["name"] for row in table["standings"]} == {"ada", "house"}
    assert "ada" in (elsewhere / "results" / "index.html").read_text(encoding="utf-8")

    solve = "import bots, json, sys; print(bots.solve(json.load(sys.stdin)).value)"
    opening = json.dumps(seat.first_state)
    value = run(scripts / "python", "-c", solve, input=opening, cwd=elsewhere)
    assert float(value) == pytest.approx(0.5, abs=5e-4)
