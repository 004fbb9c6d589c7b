"""What profiles and the leaderboard cost as a database grows: `python -m benchmarks.histories`.

It works on a scratch SQLite file. One player is in each of the first 10,000 matches, and 1,000
others fill the rest. A page's time is the median CPU time of its whole request.
"""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import django
from django.core.management import call_command
from django.test import Client

OWN_MATCHES, ALL_MATCHES, PLAYERS = 10_000, 100_000, 1_000
RUNS = {
    "/players/regular/": 15,
    "/players/regular/?page=500": 15,
    "/players/regular/?result=won&opponent=house": 15,
    "/leaderboard/": 15,
    "/players/regular/matches.csv": 3,
}


def cpu_ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return 1000 * median(times)


def fetch(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


def measure() -> None:
    from benchmarks.histories.results import Sitter, store_results
    from lobby.models import User
    from lobby.ratings.rebuild import rebuild

    rng, client = Random(0), Client(headers={"host": "localhost"})
    regular = User.objects.create_user("regular")
    others: list[Sitter] = [User.objects.create_user(f"player {n}") for n in range(PLAYERS)]
    own: list[list[Sitter]] = [[regular, rng.choice(others), "house"] for _ in range(OWN_MATCHES)]
    rest = [rng.sample(others, 2) for _ in range(ALL_MATCHES - OWN_MATCHES)]
    for stored, tables in ((OWN_MATCHES, own), (ALL_MATCHES, rest)):
        store_results(tables)
        print(f"{stored:,} stored matches")
        print(f"{cpu_ms(rebuild, 1):9.0f} ms  rebuild_ratings")
        for path, runs in RUNS.items():
            print(f"{cpu_ms(partial(fetch, client, path), runs):9.0f} ms  {path}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=scratch)
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        measure()
