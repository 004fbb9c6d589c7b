"""python -m benchmarks.speed [PART ...] [--runs N]"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from benchmarks.speed import servers
from lobby.tournaments.pairing import swiss
from lobby.tournaments.standings import Seating, points_of

Figures = dict[str, float]
Run = Callable[[], Figures]


def load(scenario: str, players: str = "agents", registered: int = 0) -> Figures:
    command = servers.PEER if players == "peers" else servers.LANTERN
    with tempfile.TemporaryDirectory() as data, servers.running(command, data) as server:
        arguments = [scenario, players, str(server.port), str(server.pid)]
        agents = servers.register_agents(data, registered) if registered else b"[]"
        program = ["node", str(servers.HERE / "load" / "main.js"), *arguments]
        printed = subprocess.check_output(program, input=agents)
    figures: Figures = json.loads(printed)
    return figures


def compare(title: str, runs: int, baseline: str | None, contenders: dict[str, Run]) -> None:
    """The contenders take turns, so that a slow spell of the machine falls on all alike."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        for name, run in contenders.items():
            for figure, value in run().items():
                samples[figure][name].append(value)

    print(f"\n{title} (median of {runs}, with the range)")
    for figure, by_name in samples.items():
        for name, values in by_name.items():
            line = f"  {figure:18} {name:18} {median(values):8.2f}"
            line += f"  ({min(values):.2f} to {max(values):.2f})"
            if baseline and name != baseline:
                line += f"  {median(values) / median(by_name[baseline]):.2f}× {baseline}"
            print(line, flush=True)


def throughput(runs: int) -> None:
    contenders: dict[str, Run] = {
        "agents": partial(load, "flatOut"),
        "turns, 2 agents": partial(load, "onlineAgents", registered=2),
        "turns, 10 agents": partial(load, "onlineAgents", registered=10),
        "turns, 100 agents": partial(load, "onlineAgents", registered=100),
        "boardgame.io": partial(load, "flatOut", "peers"),
    }
    compare("50 two-seat matches, flat out", runs, "boardgame.io", contenders)


def latency(runs: int) -> None:
    contenders: dict[str, Run] = {
        "agents": partial(load, "withPauses"),
        "browsers": partial(load, "withPauses", "browsers"),
        "boardgame.io": partial(load, "withPauses", "peers"),
    }
    compare("50 matches with pauses: last bid to result seen", runs, "boardgame.io", contenders)


def polls(runs: int) -> None:
    compare("1,000 parked long polls", runs, None, {"agents": partial(load, "parkedPolls")})
    idle = partial(load, "idleAgents", registered=1000)
    compare("1,000 idle online agents", runs, None, {"agents": idle})


def sockets(runs: int) -> None:
    compare("5,000 open sockets", runs, None, {"spectators": partial(load, "openSockets")})


def tournament(runs: int) -> None:
    rooms: dict[str, Run] = {
        "20 entrants": partial(load, "smallTournament"),
        "200 entrants": partial(load, "largeTournament"),
    }
    compare("From Next round to every page at its table", runs, None, rooms)
    sizes: dict[str, Run] = {f"{n} entrants": partial(slowest_pairing, n) for n in (20, 200)}
    compare("The slowest pairing of ten Swiss rounds", runs, None, sizes)


def slowest_pairing(entrants: int) -> Figures:
    rng, figures = Random(1), defaultdict[str, float](float)
    for seats in (2, 3, 4):
        earned, history = dict.fromkeys(range(1, entrants + 1), 0), list[Seating]()
        for later in reversed(range(10)):
            points = {each: earned[each] for each in sorted(earned, key=lambda e: -earned[e])}
            started = time.perf_counter()
            tables = swiss(points, history, seats, later)
            name = f"ms_at_{seats}_seats"
            figures[name] = max(figures[name], 1000 * (time.perf_counter() - started))
            history += tables
            for table in tables:
                scores = [rng.randrange(30) for _ in table]
                earned |= {e: earned[e] + points_of(n, scores) for n, e in enumerate(table) if e}
    return figures


def main() -> None:
    parts = {part.__name__: part for part in (throughput, latency, polls, sockets, tournament)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)} (all)")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(unknown)}")
    if not (servers.HERE / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=servers.HERE, check=True)
    for name in options.parts or parts:
        parts[name](options.runs)


if __name__ == "__main__":
    main()
