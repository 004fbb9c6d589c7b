"""The package as a user installs it. Slow, and it needs a package index, so only CI names it."""

import re
import subprocess
import sys

import pytest

from tests.support.api import Api
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.timeout(900)


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def built_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_plays_a_match_from_another_directory(tmp_path, source):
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
        for path in ("/", f"/m/{seat.code}", f"/replay/{seat.code}", "/bidder/", "/admin/login/"):
            files = re.findall(r'"(/static/[^"]+)"', api.get(path).ok())
            assert any(file.endswith(".css") for file in files)
            assert {api.get(file).status for file in files} == {200}
    finally:
        server.stop()
    assert "Traceback" not in server.log
