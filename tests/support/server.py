"""Real processes of the product, on scratch data and free loopback ports."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """Wait until `check` gives something true, and return that."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, f"Still false after {seconds} s: {check}"
        time.sleep(0.03)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def new_database(cluster_url):
    """An empty database beside the one that the URL names."""
    import psycopg

    name = f"lantern_{uuid.uuid4().hex}"
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(cluster_url)._replace(path=f"/{name}").geturl()


class Server:
    """`manage.py serve`. When the suite runs on PostgreSQL, so does this, unless told otherwise."""

    program = (sys.executable, "manage.py")
    cwd = ROOT
    _migrated = b""
    """The SQLite file that the first server made, to spare the others their migrations."""

    def __init__(self, data_dir, **env):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir / f"serve-{self.port}.log"
        self.process = None
        if "DATABASE_URL" not in env and os.environ.get("DATABASE_URL"):
            env["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATA_DIR": str(data_dir),
            "PORT": str(self.port),
            "RATE_LIMITS": "off",
            **env,
        }

    def start(self, **options):
        file = self.data_dir / "lantern.sqlite3"
        # An installed package must show that it carries its own migrations.
        is_checkout = self.program == Server.program
        is_new = is_checkout and not (self.env.get("DATABASE_URL") or file.exists())
        if is_new and Server._migrated:
            file.write_bytes(Server._migrated)
        self.process = self.spawn("serve", **options)
        eventually(lambda: is_listening(self.port) or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log
        if is_new and not Server._migrated:
            with closing(sqlite3.connect(file)) as database:
                Server._migrated = database.serialize()
        return self

    def spawn(self, *command, **options):
        """Start a command that runs on, with this server's settings and log."""
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                [*self.program, *command],
                cwd=self.cwd,
                env=self.env,
                stdout=log,
                stderr=log,
                **options,
            )

    def manage(self, *command, check=True, **env):
        """Run a command to its end, with this server's settings."""
        done = subprocess.run(
            [*self.program, *command],
            cwd=self.cwd,
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self.log_path.read_text()
