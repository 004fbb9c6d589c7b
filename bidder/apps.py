from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.http import HttpRequest
from django.middleware.csrf import rotate_token


def renew_csrf_cookie(request: HttpRequest, **kwargs: Any) -> None:
    """Django renews this cookie at sign-in. Renewed at sign-out too, it tells a page that has no
    network whether the account that it remembers is still the one signed in (see account.js).
    """
    rotate_token(request)


class BidderConfig(AppConfig):
    name = "bidder"

    def ready(self) -> None:
        from bidder import middleware

        user_logged_out.connect(renew_csrf_cookie)
        user_logged_in.connect(middleware.note_account)
        user_logged_out.connect(middleware.note_nobody)
