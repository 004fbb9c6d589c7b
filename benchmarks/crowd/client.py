"""The server as a program or a browser reaches it."""

import re
import threading
import uuid
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any

import urllib3

PASSWORD = "paper moon 47"
RETRY_SECONDS = 0.1


class Stopped(Exception):
    pass


class Site:
    def __init__(self, port: int) -> None:
        self.pool = urllib3.HTTPConnectionPool("127.0.0.1", port, maxsize=300, retries=False)
        self.stopping = threading.Event()

    def pause(self, seconds: float) -> None:
        if self.stopping.wait(seconds):
            raise Stopped

    def insist(self, method: str, path: str, **options: Any) -> urllib3.BaseHTTPResponse:
        """Repeats the very same request until it gets an answer that is not 503."""
        self.pause(0)
        while True:
            with suppress(urllib3.exceptions.HTTPError):
                answer = self.pool.request(method, path, timeout=90, redirect=False, **options)
                if answer.status != 503:
                    return answer
            self.pause(RETRY_SECONDS)

    def call(self, path: str, body: object = None, token: str = "") -> Any:
        """The API: a POST if there is a body. A refusal is returned like any other answer."""
        headers = {
            "Idempotency-Key": uuid.uuid4().hex,
            "Authorization": token and f"Bearer {token}",
        }
        method = "GET" if body is None else "POST"
        answer = self.insist(method, f"/api/{path}", json=body, headers=headers)
        if answer.status >= 500:
            raise RuntimeError(f"{method} /api/{path} gave {answer.status}.")
        return answer.json()


class Browser:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.cookies = {"csrftoken": "a" * 32}

    def send(self, path: str, *, once: bool = False, **form: object) -> urllib3.BaseHTTPResponse:
        """A POST if there is a form."""
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        options: dict[str, Any] = {"headers": headers}
        if form:
            options |= {"fields": form, "encode_multipart": False}
        method = "POST" if form else "GET"
        if once:
            answer = self.site.pool.request(method, path, redirect=False, **options)
        else:
            answer = self.site.insist(method, path, **options)
        for line in answer.headers.getlist("Set-Cookie"):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return answer

    def sign_up(self, name: str) -> int:
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return self.send("/accounts/signup/", once=True, **form).status

    def register_agent(self, name: str) -> str:
        page = self.send("/accounts/agents/", name=name).data.decode()
        return str(re.findall(r"lak_[\w-]{20,}", page)[0])
