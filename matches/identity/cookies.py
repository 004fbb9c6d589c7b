"""This site's cookies.

Browsers share cookies between a host's ports, so each name ends in a tag of this site's.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponseBase

COOKIE_LIFE = timedelta(days=400)


def tagged(name: str) -> str:
    return f"{name}_{settings.COOKIE_TAG}"


def recall(cookies: Mapping[str, str], name: str) -> str:
    return cookies.get(tagged(name), "")


def remember(response: HttpResponseBase, name: str, value: str) -> None:
    """Set a cookie that lasts as long as browsers allow, out of the reach of scripts."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        tagged(name), value, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
    )


def forget(response: HttpResponseBase, name: str) -> None:
    response.delete_cookie(tagged(name), samesite="Lax")


def forget_all(cookies: Mapping[str, str], response: HttpResponseBase) -> None:
    for name in cookies:
        if name.endswith(tagged("")):
            response.delete_cookie(name, samesite="Lax")
