"""Starting either server afresh, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
MANAGE = [sys.executable, str(HERE.parents[1] / "manage.py")]

LANTERN = [*MANAGE, "serve"]
PEER = ["node", str(HERE / "peer" / "server.js")]

REGISTER = """
import json
from lobby.accounts.models import User
owners = [User.objects.create_user(f"Owner {{n}}") for n in range({})]
agents = [owner.agents.create(name=f"Agent {{owner.pk}}") for owner in owners]
print(json.dumps([{{"name": agent.name, "key": agent.issue_key()}} for agent in agents]))
"""


class Running(NamedTuple):
    port: int
    pid: int


def environment(data_dir: str | Path) -> dict[str, str]:
    """The defaults, but for rate limits: all the load comes from one address."""
    inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    ours = {"RATE_LIMITS": "off", "LOG_LEVEL": "warning", "NODE_ENV": "production"}
    return inherited | ours | {"DATA_DIR": str(data_dir)}


@contextmanager
def running(command: list[str], data_dir: str | Path) -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = environment(data_dir) | {"PORT": str(port)}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} did not start.")
                time.sleep(0.1)
            yield Running(port, process.pid)
        finally:
            process.terminate()


def register_agents(data_dir: str | Path, count: int) -> bytes:
    """Their names and keys, as JSON. Each has an owner of its own, so their matches are rated."""
    command = [*MANAGE, "shell", "--no-imports", "-c", REGISTER.format(count)]
    return subprocess.check_output(command, env=environment(data_dir))


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
