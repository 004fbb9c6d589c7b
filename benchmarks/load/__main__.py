"""python -m benchmarks.load [--only PART]. It reads memory from Linux's /proc."""

import argparse
import tempfile

from benchmarks.load import on_postgres, on_sqlite, workshop
from benchmarks.load.stage import HEADER
from benchmarks.speed.servers import environment

PARTS = {"sqlite": on_sqlite.run, "postgres": on_postgres.run, "workshop": workshop.run}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--cases", default="", help="a regular expression for their names")
parser.add_argument("--port", type=int, default=8896)
options = parser.parse_args()

print(HEADER, flush=True)
for name in [options.only] if options.only else PARTS:
    with tempfile.TemporaryDirectory() as data_dir:
        PARTS[name](environment(data_dir) | {"PORT": str(options.port)}, options.cases)
