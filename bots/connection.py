"""HTTP calls that outlast dropped connections, busy servers and restarts.

Any call may be sent more than once, so only those that are safe to repeat belong here.
"""

import json
import logging
import random
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, ProtocolError

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0
ANSWER_SECONDS = 15
"""How long an answer may take, beyond the wait that the call asked for."""
FIRST_CONTACT_SECONDS = 2
"""An address that has never answered is more likely wrong than restarting."""

# Kept beyond one connection, so that a restart between two matches is waited out too.
_known_addresses: set[str] = set()


class TemporaryFailure(Exception):
    """`pause` is how long the server asked to be left alone."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


class Connection:
    def __init__(self, base: str, patience: float) -> None:
        self.base = read_address(base)
        self.patience = patience
        self._pool = _pool_for(self.base)

    @property
    def _has_answered(self) -> bool:
        return self.base in _known_addresses

    def call(
        self,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        query: Mapping[str, float] | None = None,
        bearer: str = "",
        idempotency_key: str = "",
    ) -> Any:
        """POST the body, or GET if there is none."""
        query = query or {}
        headers = {
            "User-Agent": "lantern-auction-kit",
            "Authorization": bearer and f"Bearer {bearer}",
            "Idempotency-Key": idempotency_key,
        }
        attempt = partial(
            self._attempt,
            "GET" if body is None else "POST",
            f"{self.base}/api{path}?{urlencode(query)}".removesuffix("?"),
            json=body,
            headers={name: value for name, value in headers.items() if value},
            timeout=query.get("wait", 0) + ANSWER_SECONDS,
        )
        return self._persist(attempt)

    def _persist(self, attempt: Callable[[], Any]) -> Any:
        """Patience is a time, where urllib3's own `Retry` can only count attempts."""
        failing_since, backoff = None, FIRST_PAUSE
        while True:
            try:
                return attempt()
            except TemporaryFailure as failure:
                # Jitter, so that a class of bots does not return all at once.
                pause = failure.pause + backoff * random.uniform(0.5, 1)
                is_first = failing_since is None
                failing_since = failing_since or time.monotonic()
                if time.monotonic() + pause > failing_since + self._patience_now():
                    raise Unreachable(str(failure)) from None
                if is_first and self._has_answered:
                    logger.warning("%s Trying again.", failure)
            time.sleep(pause)
            backoff = min(backoff * 2, LONGEST_PAUSE)

    def _patience_now(self) -> float:
        return self.patience if self._has_answered else min(self.patience, FIRST_CONTACT_SECONDS)

    def _attempt(self, method: str, url: str, **options: Any) -> Any:
        try:
            # Following a redirect would hand the token to another address.
            response = self._pool.request(method, url, retries=False, redirect=False, **options)
        except HTTPError as error:
            if isinstance(error, ProtocolError):
                # Something took the call and hung up.
                _known_addresses.add(self.base)
            reason = " ".join(str(error.__cause__ or error).split())
            hint = "" if self._has_answered else " Is the server running, and its address right?"
            raise TemporaryFailure(f"No answer from {self.base} ({reason}).{hint}") from None
        _known_addresses.add(self.base)
        return self._read(response.status, response.headers, response.data)

    def _read(self, status: int, headers: Mapping[str, str], content: bytes) -> Any:
        try:
            answer = json.loads(content)
        except ValueError:
            answer = None
        match answer:
            case dict() if status < 300:
                return answer
            case {"error": {"code": str(), "message": str()} as reason}:
                code, message = reason["code"], reason["message"]
            case _:
                code, message = "", f"{self.base} answered {status}."
        if status in (408, 429) or status >= 500:
            raise TemporaryFailure(message, seconds_in(headers.get("Retry-After", "")))
        if code:
            raise Refused(code, message, reason.get("line"))
        if moved_to := headers.get("Location"):
            raise ClientError(f"{self.base} redirects to {moved_to}. Give the address it moved to.")
        raise ClientError(f"{message} It does not look like a Lantern Auction server.")


def read_address(typed: str) -> str:
    """A server's address, with or without its scheme, a last slash or /api."""
    address = typed.strip()
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"http://{address}")
        host = (parts.hostname or "").encode("idna")
        is_plain = " " not in address and address.isprintable() and parts.path.isascii()
        if parts.scheme in ("http", "https") and host and parts.port != 0 and is_plain:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/api')}"
    raise ClientError(f"A server's address looks like http://127.0.0.1:8895, not {typed!r}.")


def seconds_in(retry_after: str) -> float:
    with suppress(InvalidHeader):
        return urllib3.Retry().parse_retry_after(retry_after)
    return 0


def _pool_for(base: str) -> urllib3.PoolManager:
    """By way of the system's proxy, if it has one for that address."""
    address = urlsplit(base)
    proxy = getproxies().get(address.scheme)
    if not proxy or proxy_bypass(address.netloc):
        return urllib3.PoolManager()
    login = urllib3.util.parse_url(proxy).auth
    headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
    return urllib3.ProxyManager(proxy, proxy_headers=headers)


class ClientError(Exception):
    """A call failed. The message is one line that names the cause."""


class Refused(ClientError):
    """The server said no, and would say so again. `code` is the API's, such as `table_full`."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(code, message)
        self.code, self.message, self.line = code, message, line

    def __str__(self) -> str:
        return self.message


class Unreachable(ClientError):
    """The server stayed away, or busy, for longer than the client's patience."""
