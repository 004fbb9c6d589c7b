"""What becomes of seats when an account is entered, left or deleted."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from lobby.models import User
from matches import services
from matches.identity import cookies
from matches.identity.players import GUEST_COOKIE, Identity
from matches.identity.visitors import NAME_COOKIE
from matches.runtime.database import writes


def keep_guest_matches(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest_digest := Identity.of_browser(request.COOKIES, user.pk).guest_digest:
        services.claim_guest_seats(guest_digest, user.pk)


def forget_browser(response: HttpResponse) -> HttpResponse:
    """Whoever uses this computer next is a new guest, with no seats and no name."""
    for cookie in (GUEST_COOKIE, NAME_COOKIE):
        cookies.forget(response, cookie)
    return response


def delete_account(user: User) -> None:
    """The account goes last, so that if this is interrupted it can be asked for again."""
    services.forget_seats(user.pk)
    _delete(user)


@writes
def _delete(user: User) -> None:
    # Its agents may have sat down again while a long history was being forgotten.
    services.forget_seats(user.pk)
    user.delete()
