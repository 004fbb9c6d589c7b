"""Whose wrong passwords django-axes counts together.

It counts by name and address, so a class behind one router is never paused as a whole. A browser
that has signed in to a name before has a count of its own, which no classmate can run up.
"""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from matches.identity.cookies import recall, remember
from matches.identity.names import name_key
from matches.runtime.database import writes

KNOWN_BROWSER_COOKIE = "known"


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    name = (credentials or request.POST).get("username") or ""
    is_known = constant_time_compare(recall(request.COOKIES, KNOWN_BROWSER_COOKIE), _proof(name))
    return _count_of(name, is_known)


def know_browser(response: HttpResponse, username: str) -> HttpResponse:
    remember(response, KNOWN_BROWSER_COOKIE, _proof(username))
    return response


def forget(username: str) -> None:
    counts = [_count_of(username, is_known) for is_known in (True, False)]
    AccessAttempt.objects.filter(username__in=counts).delete()


def clear_expired() -> None:
    """A count holds an address, and django-axes would keep it until somebody next signs in."""
    now, life = timezone.now(), settings.AXES_COOLOFF_TIME
    expired = AccessAttempt.objects.exclude(attempt_time__range=(now - life, now + life))
    if expired.exists():
        writes(expired.delete)()


def _count_of(name: str, is_known: bool) -> str:
    """A digest, since it is stored, and a password is sometimes typed in place of the name."""
    return salted_hmac(f"lockout {is_known}", name_key(name), algorithm="sha256").hexdigest()


def _proof(name: str) -> str:
    return salted_hmac("known browser", name_key(name), algorithm="sha256").hexdigest()
