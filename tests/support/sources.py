"""Bots for the server to run."""

LOWEST = 'def choose(state):\n    return min(state["you"]["hand"])\n'
HIGHEST = LOWEST.replace("min", "max")
BROKEN = "def choose(state):\n    return state.hand\n"
# It plays 1 to 11 in order only if its globals last for the match, and no longer.
COUNTER = "n = 0\ndef choose(state):\n    global n\n    n += 1\n    return n\n"


def doing(*lines, before=""):
    return before + "def choose(state):\n" + "".join(f"    {line}\n" for line in lines)


def bids_of(state, seat):
    return [resolved["bids"][seat] for resolved in state["rounds"]]
