"""Throwaway PostgreSQL, Redis and PgBouncer servers, on free loopback ports."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.programs import require_program
from tests.support.server import eventually, free_port, is_listening, new_database


class Postgres:
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        debian = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
        self.pg_ctl = require_program("pg_ctl", path=debian)
        self.folder = tempfile.mkdtemp(prefix="lantern-postgres-")
        self.port = free_port()
        self.url = f"postgresql://lantern@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "-U lantern -A trust -E UTF8 --locale C.UTF-8 --no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c max_connections=200"
        self._control("start", "-o", options, "-l", f"{self.folder}/log")
        return self

    def crash(self):
        self._control("stop", "-m", "immediate")

    def remove(self):
        if is_listening(self.port):
            self.crash()
        shutil.rmtree(self.folder)

    def new_database(self):
        return new_database(self.url)

    def _control(self, *command):
        subprocess.run(
            [self.pg_ctl, *command, "-s", "-D", self.folder], user=self.user, cwd="/", check=True
        )


class Redis:
    def __init__(self):
        self.program = require_program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))
        return self

    def crash(self):
        self.process.kill()
        self.process.wait()


class PgBouncer:
    """In front of a `Postgres`, with every setting but the mode as it comes."""

    def __init__(self, postgres, mode):
        program = require_program("pgbouncer", path="/usr/sbin")
        self.port, folder = free_port(), Path(postgres.folder)
        (folder / "users.txt").write_text('"lantern" ""\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users.txt\npool_mode = {mode}\n"
        )
        command = [program, "--quiet", "pgbouncer.ini"]
        self.process = subprocess.Popen(command, cwd=folder, user=postgres.user)
        eventually(lambda: is_listening(self.port))

    def leading_to(self, database_url):
        return urlsplit(database_url)._replace(netloc=f"lantern@127.0.0.1:{self.port}").geturl()

    def crash(self):
        self.process.kill()
        self.process.wait()
