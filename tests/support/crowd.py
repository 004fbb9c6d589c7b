"""Agents that play on through any fault, and remember which of their bids were acknowledged."""

import http.client
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import eventually


class Crowd:
    """Each seat stops before its last bid until `finish`, so a fault always lands mid-match."""

    def __init__(self, seats):
        self.seats = seats
        self.acknowledged = []
        self.statuses = set()
        self._may_finish = threading.Event()
        self._give_up = time.monotonic() + 120
        self._pool = ThreadPoolExecutor(len(seats))
        self._playing = [self._pool.submit(self._play, seat) for seat in seats]

    def wait_for_bids(self, each):
        eventually(lambda: len(self.acknowledged) >= each * len(self.seats))

    def finish(self):
        """Play to the end, and check that every acknowledged bid was counted, once."""
        self._may_finish.set()
        for playing in self._playing:
            playing.result()
        self._pool.shutdown()
        logs = {seat.code: seat.api.log(seat.code) for seat in self.seats}
        for seat, number, card in self.acknowledged:
            resolved = logs[seat.code]["rounds"][number - 1]
            assert (resolved["bids"][seat.number], resolved["auto"]) == (card, [])
        for log in logs.values():
            bids = [event for event in log["events"] if event["type"] == "bid_placed"]
            assert (log["status"], len(bids)) == ("finished", 11 * log["seat_count"])
        assert self.statuses <= {200, 503}

    def _play(self, seat):
        for number in range(1, 12):
            if number == 11:
                self._may_finish.wait(120)
            card = (number + seat.number) % 11 + 1
            state = self._until_answered(lambda: seat.move(number, card))  # noqa: B023
            self.acknowledged.append((seat, number, card))
            # Reading, not bidding again: a bid that was lost must not be mended by a repeat.
            while len(state["rounds"]) < number:
                path = f"/api/matches/{seat.code}/state?since={state['version']}&wait=5"
                state = self._until_answered(lambda: seat.api.get(path))  # noqa: B023

    def _until_answered(self, call):
        while time.monotonic() < self._give_up:
            try:
                answer = call()
                self.statuses.add(answer.status)
                if answer.status != 503:
                    return answer.ok()
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(0.1)
        raise TimeoutError("The match did not finish.")
