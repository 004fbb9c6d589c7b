"""Whoever is looking at a page, as of now. A socket asks again when that may have changed."""

from importlib import import_module
from typing import NamedTuple, Self

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from matches.identity.players import Identity


class Viewer(NamedTuple):
    identity: Identity
    is_suspended: bool = False
    """Signed in to an account that an admin has since deactivated."""

    @classmethod
    def of_request(cls, request: HttpRequest) -> Self:
        identity = Identity.of_request(request)
        refused_id = not identity.user_id and request.session.get(auth.SESSION_KEY)
        if not refused_id:
            return cls(identity)
        accounts = auth.get_user_model().objects
        return cls(identity, accounts.filter(pk=refused_id, is_active=False).exists())

    @classmethod
    def of_cookies(cls, cookies: dict[str, str]) -> Self:
        request = HttpRequest()
        request.COOKIES = cookies
        store = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = store(cookies.get(settings.SESSION_COOKIE_NAME))
        request.user = auth.get_user(request)
        return cls.of_request(request)
