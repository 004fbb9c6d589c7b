import json
import re
import shlex
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.core.management import call_command

from tests.bots.league.support import write
from tests.support.docs import code_block

ANSWERS = {
    "first-model": "Card 1 may do, but no.\n**CARD: {}**",
    "shy-model": "I would rather not.",
}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls[self.path, self.headers["Authorization"], asked["model"]] += 1
        hand = json.loads(asked["messages"][-1]["content"])["you"]["hand"]
        message = {"role": "assistant", "content": ANSWERS[asked["model"]].format(hand[-1])}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def calls(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.calls = Counter()
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://localhost:{server.server_port}/v1/")
        monkeypatch.setenv("OPENAI_API_KEY", "hush")
        yield server.calls
        server.shutdown()


def test_the_manual_s_command_compares_two_models(calls, tmp_path, monkeypatch, capsys):
    source = code_block("assistants.md", "python")
    files = {f"models/{model}.py": source.replace("first-model", model) for model in ANSWERS}
    monkeypatch.chdir(write(tmp_path, files))
    _, *command = shlex.split(code_block("assistants.md", "sh").splitlines()[-1])

    call_command(*command)

    assert calls == {("/v1/chat/completions", "Bearer hush", model): 462 for model in ANSWERS}
    printed = capsys.readouterr().out
    assert re.search(r"% .* 0 .* first-model \[", printed)
    assert re.search(r"played at random throughout .* shy-model \[", printed)
    assert "The model named no card: I would rather not." in printed
    assert "Card 1 may do" in (tmp_path / "results/entrants/first-model.html").read_text()
