"""A bot file for `lantern-bot`. Run with an entrant's token, it plays on `/api/turns` alone."""

import random
import sys

from bots import Client
from bots.client import LONG_POLL_SECONDS
from bots.turns import Tables
from matches.game.state import State


def choose(state: State) -> int:
    assert state["you"] is not None
    return random.choice(state["you"]["hand"])


if __name__ == "__main__":
    tables = Tables(Client(), sys.argv[1], lambda: choose, 1)
    print("Entered", file=sys.stderr, flush=True)
    while True:
        tables.take(tables.call(LONG_POLL_SECONDS))
