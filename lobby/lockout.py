"""Whose wrong passwords django-axes counts together.

It counts by name and address, so a class behind one router is never paused as a whole. A browser
that has signed in to a name before has a count of its own, which no classmate can run up.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from matches.identity.cookies import recall, remember
from matches.identity.registered_names import name_key

KNOWN_BROWSER_COOKIE = "known"


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    key = name_key((credentials or request.POST).get("username") or "")
    is_known = constant_time_compare(recall(request.COOKIES, KNOWN_BROWSER_COOKIE), _proof(key))
    # No name's key has capitals, so this count cannot be reached by typing it.
    return f"KNOWN {key}" if is_known else key


def know_browser(response: HttpResponse, username: str) -> HttpResponse:
    remember(response, KNOWN_BROWSER_COOKIE, _proof(name_key(username)))
    return response


def _proof(key: str) -> str:
    return salted_hmac("known browser", key, algorithm="sha256").hexdigest()
