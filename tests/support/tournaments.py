"""A tournament through the API."""

from tests.support.agents import lowest


class ApiTournament:
    def __init__(self, api, **options):
        made = api.post("/api/tournaments", options).ok()
        self.api, self.code, self.token = api, made["code"], made["token"]
        self.tokens = {}

    def post(self, route, body=None, token=None, **options):
        path = f"/api/tournaments/{self.code}/{route}"
        return self.api.post(path, body, token=token, **options)

    def enter(self, *names):
        for name in names:
            entered = self.post("join", {"name": name}).ok()
            self.tokens[entered["entrant"]] = entered["token"]
        return self

    def next(self, number):
        return self.post("next", {"round": number}, self.token)

    def state(self, query=""):
        return self.api.get(f"/api/tournaments/{self.code}{query}").ok()

    def bid_once(self):
        """Each entrant bids wherever it owes. Returns whether anyone is still in a match."""
        is_playing = False
        for number, token in enumerate(self.tokens.values()):
            answer = self.api.post("/api/turns", token=token).ok()
            moves = [
                lowest(state) | {"card": (hand := state["you"]["hand"])[number % len(hand)]}
                for state in answer["turns"]
            ]
            assert self.api.post("/api/turns", {"moves": moves}, token=token).ok()["refused"] == []
            is_playing |= bool(answer["playing"])
        return is_playing

    def play(self):
        while self.bid_once():
            pass
        return self.state()
