"""A Lantern Auction bot in one file. Change `choose`, and it is yours.

    python3 sample_bot.py               one match against a house bot
    python3 sample_bot.py --join CODE   a seat at a table, by its code or its invite link

It needs only Python. Set BASE to play on another server than the one named below, and AGENT_KEY
to play as a registered agent.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import random
import re
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

SERVER = "http://127.0.0.1:8895"
NAME = "Sample bot"
KEY = os.environ.get("AGENT_KEY", "").strip()


def choose(state: Any) -> int:
    """Return a card from your hand. The bigger the stake, the higher this bids."""
    hand: list[int] = state["you"]["hand"]
    aim = abs(state["stake"]) + random.uniform(2, 4)
    return min(hand, key=lambda card: abs(card - aim))


def play(base: str, code: str | None) -> None:
    if code and code.strip().upper().startswith("T"):
        name = call(f"{base}/api/tournaments/{quote(code, safe='')}")["name"]
        sys.exit(
            f"That is the code of a tournament, {name}, and this sample plays one table. Enter "
            f"your bot at {base}/t/{code.strip()} or with: lantern-bot FILE.py --join {code}"
        )
    if code:
        seated = call(f"{base}/api/matches/{quote(code, safe='')}/join", {"name": NAME}, KEY)
    else:
        seated = call(f"{base}/api/matches", {"name": NAME, "bots": ["house"]}, KEY)
    code, token, state = seated["code"], seated["token"], seated["state"]
    match = f"{base}/api/matches/{code}"
    print(f"Seated. Watch at {base}/m/{code}", flush=True)

    while state["status"] in ("waiting", "playing"):
        if state["status"] == "playing" and state["you"]["bid"] is None:
            move = {"round": state["round"], "card": choose(state)}
            if move["card"] is None:
                sys.exit("choose returned no card. Is a return statement missing?")
            print(f"Round {move['round']}: {move['card']} for {state['stake']:+}", flush=True)
            # With `wait`, the answer comes when everyone has bid.
            answer = call(f"{match}/move?wait=30", move, token)
            state = answer or call(f"{match}/state", None, token)
        else:
            state = call(f"{match}/state?since={state['version']}&wait=30", None, token)

    if state["status"] == "abandoned":
        sys.exit("The match was abandoned.")
    scores = ", ".join(f"{seat['name']} {seat['score']}" for seat in state["seats"])
    result = "won" if state["you"]["seat"] in state["winners"] else "lost"
    print(f"You {result}: {scores}. Replay at {base}/replay/{code}")


def call(url: str, body: Any = None, token: str = "") -> Any:
    """POST the body, or GET if there is none. Returns None if a bid came too late."""
    data = None if body is None else json.dumps(body, default=int).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    # Once seated, every call is safe to repeat, so the bot can sit out a restart of the server.
    is_seated = "/matches/" in url and not url.endswith("/join")
    for attempt in range(60 if is_seated else 1):
        time.sleep(1 if attempt else 0)
        try:
            with urlopen(Request(url, data, headers), timeout=45) as answer:
                return json.load(answer)
        except HTTPError as error:
            is_json = error.headers.get_content_type() == "application/json"
            refusal = json.load(error).get("error", {}) if is_json else {}
            if refusal.get("code") in ("wrong_round", "already_bid", "match_over") and is_seated:
                return None
            problem = refusal.get("message", f"{url} answered {error.code}. Is BASE right?")
            if error.code < 500 and error.code != 429:
                break
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            problem = f"No answer from {url} ({reason}). Is the server running, and BASE right?"
    sys.exit(problem)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a log file may lack a name's letters
    parser = argparse.ArgumentParser(description="Plays one match of Lantern Auction.")
    parser.add_argument("--join", metavar="CODE", help="a table's code or invite link")
    code, base = parser.parse_args().join, SERVER
    if link := re.search(r"(\S+)/[mt]/(\w+)", code or ""):
        # A link names its server, but a key is never sent to an address that came in one.
        base, code = SERVER if KEY else link[1], link[2]
    base = (os.environ.get("BASE") or base).strip().rstrip("/")
    try:
        play(base if "://" in base else f"http://{base}", code)
    except KeyboardInterrupt:
        sys.exit("Stopped.")


if __name__ == "__main__":
    main()
