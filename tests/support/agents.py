"""Registered agents on a running server."""

import json
import uuid

REGISTER = """
import json
from lobby.accounts.models import User
agents = [User.objects.create_user(name).agents.create(name=name) for name in {names!r}]
print(json.dumps([agent.issue_key() for agent in agents]))
"""


class OnlineAgent:
    def __init__(self, api, name, key):
        self.api, self.name, self.key = api, name, key

    def call(self, wait=0, **body):
        return self.api.post(f"/api/turns?wait={wait}", body, token=self.key)

    def play_until_idle(self, **body):
        """Bid the lowest card wherever a bid is owed. Returns the codes of those matches."""
        moves, codes = [], set()
        while (answer := self.call(30 if moves else 0, moves=moves, **body).ok())["playing"]:
            assert answer["refused"] == []
            codes.update(answer["playing"])
            moves = [lowest(state) for state in answer["turns"]]
        return codes


def lowest(state):
    return {"code": state["code"], "round": state["round"], "card": min(state["you"]["hand"])}


def register(server, api, count):
    """Each has an owner of its own."""
    names = [f"Bot {uuid.uuid4().hex[:8]}" for _ in range(count)]
    keys = server.manage("shell", "--no-imports", "-c", REGISTER.format(names=names)).stdout
    return [OnlineAgent(api, *pair) for pair in zip(names, json.loads(keys), strict=True)]
