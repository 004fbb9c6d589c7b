"""How long people wait for a review, on the default `serve`.

    python -m benchmarks.reviews [--only PART] [--students N]

Each reader has finished a two-seat match of their own. As a browser would, they fetch its replay,
and then ask for the review every second until it comes.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from statistics import median

from benchmarks.crowd.client import Browser, Site, Stopped
from benchmarks.speed import servers
from bots import Client
from matches.game.rules import CARDS

CRAWLED_A_SECOND = 3
CRAWL_BEFORE_SECONDS = 15
READERS_IN_TURN = 10
READER_EVERY_SECONDS = 3


def classroom(options: argparse.Namespace) -> None:
    """A class that opens its reviews at the same moment, on a server that has made none yet"""
    with _serving(options.students) as (site, codes), ThreadPoolExecutor(len(codes)) as readers:
        _report(list(readers.map(lambda code: _read(site, code), codes)))


def crawl(options: argparse.Namespace) -> None:
    """Readers one at a time, while a crawler fetches three new replays a second"""
    seconds = CRAWL_BEFORE_SECONDS + 2 * READERS_IN_TURN * READER_EVERY_SECONDS
    with _serving(READERS_IN_TURN + CRAWLED_A_SECOND * seconds) as (site, codes):
        with ThreadPoolExecutor(1) as crawler:
            crawler.submit(_crawl, site, codes[READERS_IN_TURN:])
            time.sleep(CRAWL_BEFORE_SECONDS)
            waits = []
            for code in codes[:READERS_IN_TURN]:
                waits.append(_read(site, code))
                time.sleep(max(0, READER_EVERY_SECONDS - waits[-1]))
            site.stopping.set()
        _report(waits)


@contextmanager
def _serving(matches: int) -> Iterator[tuple[Site, list[str]]]:
    with (
        tempfile.TemporaryDirectory() as data_dir,
        servers.running(servers.LANTERN, data_dir) as server,
    ):
        client = Client(f"http://127.0.0.1:{server.port}")
        yield Site(server.port), [_play(client, Random(seed)) for seed in range(matches)]


def _play(client: Client, rng: Random) -> str:
    seat = client.create(bots=["house"])
    for number, card in enumerate(rng.sample(CARDS, len(CARDS)), 1):
        seat.bid(number, card)
    return str(seat.state["code"])


def _read(site: Site, code: str) -> float:
    browser, started = Browser(site), time.perf_counter()
    browser.send(f"/replay/{code}?seat=0")
    while True:
        asked = time.perf_counter()
        if browser.send(f"/replay/{code}/estimates?seat=0").status == 200:
            return time.perf_counter() - started
        time.sleep(1 - (time.perf_counter() - asked) % 1)


def _crawl(site: Site, codes: list[str]) -> None:
    """It heeds no robots.txt, and runs no script."""
    started = time.perf_counter()
    with suppress(Stopped):
        for number, code in enumerate(codes):
            site.pause(max(0, started + number / CRAWLED_A_SECOND - time.perf_counter()))
            Browser(site).send(f"/replay/{code}")


def _report(waits: list[float]) -> None:
    print(f"  median {median(waits):.1f} s, last {max(waits):.1f} s, of {len(waits)}", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (classroom, crawl)}
    parser = argparse.ArgumentParser("python -m benchmarks.reviews")
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--students", type=int, default=30, help="in the class (30)")
    options = parser.parse_args()
    if options.students < 1:
        parser.error("--students must be 1 or more")
    for name, part in parts.items():
        if options.only in (None, name):
            print(part.__doc__)
            part(options)


if __name__ == "__main__":
    main()
