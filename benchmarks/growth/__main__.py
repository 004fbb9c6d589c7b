"""What work costs as history grows: `python -m benchmarks.growth [--only PART]`."""

import argparse
from multiprocessing import get_context

from benchmarks.growth import databases, tournaments

PARTS = {"databases": databases.main, "rooms": tournaments.rooms, "bots": tournaments.bots}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    for name in [only] if only else PARTS:
        # A process can point Django at one database only.
        part = get_context("spawn").Process(target=PARTS[name])
        part.start()
        part.join()
        if part.exitcode:
            raise SystemExit(part.exitcode)
