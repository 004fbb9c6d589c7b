"""An installation on a system for which pydantic-monty has no wheel."""

import subprocess
import sys

from tests.support.api import Api
from tests.support.server import ROOT, eventually
from tests.support.visitor import Visitor


def test_all_but_hosting_works_and_that_says_why_it_is_off(new_server, tmp_path):
    # Python then finds no such module, in any process.
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['pydantic_monty'] = None")
    server = new_server(PYTHONPATH=str(tmp_path)).start()
    api, source = Api(server.url), "def choose(state): return 1"

    assert api.create(bots=["house"]).play_out()["status"] == "finished"

    page = Visitor(server).get("/bots/").body
    assert ("pydantic-monty, is not installed" in page, "<textarea" in page) == (True, False)
    refusal = api.post("/api/agents/test", {"source": source, "against": "house"})
    assert (refusal.status, "pydantic-monty" in str(refusal.body)) == (403, True)
    eventually(lambda: "hosted bots are off: pydantic-monty is not installed" in server.log)
    check = [sys.executable, "-m", "bots", "check", "bots/sample_bot.py"]
    subprocess.run(check, cwd=ROOT, env=server.env, check=True, capture_output=True)
