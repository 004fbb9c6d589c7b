"""The API as any program reaches it: over HTTP, with nothing of the project's imported."""

import http.client
import json
from typing import NamedTuple
from urllib.parse import urlsplit

# The headers of a page's form.
FORM = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={'a' * 32}",
    "X-CSRFToken": "a" * 32,
}


class Answer(NamedTuple):
    status: int
    body: object
    headers: http.client.HTTPMessage

    @property
    def refusal(self):
        return self.status, self.body["error"]["code"]

    @property
    def message(self):
        return self.body["error"]["message"]

    def ok(self):
        assert self.status in (200, 201), self
        return self.body


class Api:
    def __init__(self, url, connect=http.client.HTTPConnection):
        self.address = urlsplit(url).netloc
        self.connect = connect

    def request(self, method, path, body=None, token=None, headers=()):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection = self.connect(self.address, timeout=90)
        try:
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        if response.headers.get_content_maintype() != "image":
            content = content.decode()
        is_json = response.headers.get_content_type() == "application/json" and content
        return Answer(
            response.status, json.loads(content) if is_json else content, response.headers
        )

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def create(self, **body):
        return ApiSeat(self, self.post("/api/matches", body).ok())

    def join(self, code, **body):
        return ApiSeat(self, self.post(f"/api/matches/{code}/join", body).ok())

    def table(self, seats=2, **body):
        """A started match, with an agent in every seat."""
        host = self.create(seats=seats, **body)
        return [host, *(self.join(host.code) for _ in range(seats - 1))]

    def state(self, code):
        return self.get(f"/api/matches/{code}/state").ok()

    def log(self, code):
        return self.get(f"/api/matches/{code}/log").ok()


class ApiSeat:
    def __init__(self, api, seated):
        self.api = api
        self.code, self.number, self.token = seated["code"], seated["seat"], seated["token"]
        self.first_state = seated["state"]

    def post(self, route, body=None):
        return self.api.post(f"/api/matches/{self.code}/{route}", body, token=self.token)

    def state(self, query=""):
        return self.api.get(f"/api/matches/{self.code}/state{query}", token=self.token).ok()

    def move(self, round_number, card, wait=0):
        return self.post(f"move?wait={wait}", {"round": round_number, "card": card})

    def play_out(self, choose=min):
        """Bid until the match is over, and return its last state."""
        state = self.state()
        while state["status"] == "waiting":
            state = self.state(f"?since={state['version']}&wait=30")
        while state["status"] == "playing":
            card = state["you"]["bid"] or choose(state["you"]["hand"])
            state = self.move(state["round"], card, wait=30).ok()
        return state


def play_rounds(seats, rounds=range(1, 12)):
    """Seat N bids the round's number plus N, wrapping round, so that no bids cancel."""
    for number in rounds:
        for seat in seats:
            state = seat.move(number, (number + seat.number - 1) % 11 + 1).ok()
    return state
