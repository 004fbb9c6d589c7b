"""This site's cookies.

Browsers share cookies between a host's ports, so each name ends in a tag of this site's. Release
1.0.0 had no tags, and its cookie is read until the browser has a tagged one.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponseBase

SESSION_COOKIE = "sessionid"
COOKIE_LIFE = timedelta(days=400)


def tagged(name: str) -> str:
    return f"{name}_{settings.COOKIE_TAG}"


def recall(cookies: Mapping[str, str], name: str) -> str:
    return cookies.get(tagged(name), cookies.get(name, ""))


def remember(response: HttpResponseBase, name: str, value: str) -> None:
    """Set a cookie that lasts as long as browsers allow, out of the reach of scripts."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        tagged(name), value, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
    )


def forget(response: HttpResponseBase, name: str) -> None:
    """Emptied and not deleted, or an untagged cookie would show through."""
    remember(response, name, "")
