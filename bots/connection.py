"""HTTP calls that outlast dropped connections, busy servers and restarts.

Any call may be sent more than once, so only those that are safe to repeat belong here.
"""

import json
import logging
import random
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from bots.errors import ClientError, Refused, Unreachable

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0
ANSWER_SECONDS = 15
"""How long an answer may take, beyond the wait that the call asked for."""
FIRST_CONTACT_SECONDS = 2
"""An address that has never answered is more likely wrong than restarting."""

# Kept beyond one connection, so that a restart between two matches is waited out too.
_known_addresses: set[str] = set()


class Setback(Exception):
    """A failure that may pass. `pause` is how long the server asked to be left alone."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


class NoRedirects(HTTPRedirectHandler):
    """Following one would turn a POST into a GET, and hand the token to another address."""

    def redirect_request(self, *args: Any) -> None:
        return None


class Connection:
    def __init__(self, base: str, patience: float) -> None:
        self.base = read_address(base)
        self.patience = patience
        self._opener = build_opener(NoRedirects)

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
            "Content-Type": "application/json",
            "User-Agent": "lantern-auction-kit",
            "Authorization": bearer and f"Bearer {bearer}",
            "Idempotency-Key": idempotency_key,
        }
        request = Request(
            f"{self.base}/api{path}?{urlencode(query)}".removesuffix("?"),
            None if body is None else json.dumps(body).encode(),
            {name: value for name, value in headers.items() if value},
        )
        return self._persist(request, timeout=query.get("wait", 0) + ANSWER_SECONDS)

    def _persist(self, request: Request, timeout: float) -> Any:
        failing_since, backoff = None, FIRST_PAUSE
        while True:
            try:
                return self._attempt(request, timeout)
            except Setback as setback:
                # Jitter, so that a class of bots does not return all at once.
                pause = setback.pause + backoff * random.uniform(0.5, 1)
                is_first = failing_since is None
                failing_since = failing_since or time.monotonic()
                if time.monotonic() + pause > failing_since + self._patience_now():
                    raise Unreachable(str(setback)) from None
                if is_first and self._has_answered:
                    logger.warning("%s Trying again.", setback)
            time.sleep(pause)
            backoff = min(backoff * 2, LONGEST_PAUSE)

    def _patience_now(self) -> float:
        return self.patience if self._has_answered else min(self.patience, FIRST_CONTACT_SECONDS)

    def _attempt(self, request: Request, timeout: float) -> Any:
        try:
            try:
                response = self._opener.open(request, timeout=timeout)
            except HTTPError as refusal:
                response = refusal
            _known_addresses.add(self.base)
            with response:
                content = response.read()
        except (OSError, HTTPException) as error:
            reason = " ".join(str(getattr(error, "reason", error)).split())
            if isinstance(error, ConnectionError):
                # Something took the call and hung up. A refused connection is a URLError instead.
                _known_addresses.add(self.base)
            hint = "" if self._has_answered else " Is the server running, and its address right?"
            raise Setback(f"No answer from {self.base} ({reason}).{hint}") from None
        return self._read(response.status, response.headers, content)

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
            raise Setback(message, seconds_in(headers.get("Retry-After", "")))
        if code:
            raise Refused(code, message)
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
    """Retry-After holds seconds, or, from some proxies, a date."""
    if retry_after.strip().isdecimal():
        return int(retry_after)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0
