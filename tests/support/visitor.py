"""The pages over HTTP, with a browser's cookies but no browser."""

from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.api import Api

PASSWORD = "paper moon 47"


class Visitor:
    """Its cookies go to whichever server it is told to ask, as they would behind one proxy."""

    def __init__(self, server):
        self.server = server
        self.cookies = {"csrftoken": "a" * 32}

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, **fields):
        return self._ask("POST", path, urlencode(fields).encode())

    def sign_up(self, name, **more):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", **fields, **more).status == 302
        return self

    def _ask(self, method, path, body=None):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        answer = Api(self.server.url).request(method, path, body, headers=headers)
        for line in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return answer
