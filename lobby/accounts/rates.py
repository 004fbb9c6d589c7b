"""The limits on account pages. Those by address leave room for a class of 60."""

from django.http import HttpRequest

from matches.runtime import limits
from matches.runtime.limits import Rate

SIGN_UPS = Rate("new accounts", 120, 600)
SIGN_INS = Rate("attempts to sign in", 240, 60)
RESET_REQUESTS = Rate("requests to reset a password", 60, 600)
DOWNLOADS = Rate("downloads", 90, 60)

RESETS_PER_MAILBOX = Rate("messages to one mailbox", 3, 600)
PASSWORD_CHECKS_PER_ACCOUNT = Rate("tries of your password", 10, 60, whose="on this account")


def spend(rate: Rate, request: HttpRequest) -> None:
    limits.spend(rate, request.META["REMOTE_ADDR"])


def spend_password_check(request: HttpRequest) -> None:
    """A browser left signed in must not be a way round the limit on guesses."""
    limits.spend(PASSWORD_CHECKS_PER_ACCOUNT, f"account-{request.user.pk}")
