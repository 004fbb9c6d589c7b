"""Run a command with DATABASE_URL set to a throwaway PostgreSQL.

python -m tests.on_postgres make test
"""

import os
import subprocess
import sys

from tests.support.daemons import Postgres

if __name__ == "__main__":
    cluster = Postgres().start()
    try:
        env = os.environ | {"DATABASE_URL": cluster.new_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=env))
    finally:
        cluster.remove()
