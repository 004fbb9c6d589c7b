"""Passwords: the queue for checking them, and the mail that resets one."""

import logging
import os
from collections.abc import Callable

from django.conf import settings
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from matches.identity import credentials
from matches.middleware import error_page
from matches.refusals import Busy, RateLimited, Unavailable
from matches.runtime import limits, shared_cache

# A class of 60 fits, and the last in the queue is answered before a proxy gives up.
HASHING = limits.Queue(max(1, (os.cpu_count() or 1) - 1), places=100)


logger = logging.getLogger(__name__)

RESETS_PER_MAILBOX = limits.Rate("reset-mail", 3, 600, "Too many messages to one mailbox.")
IS_FAILING = "reset-mail-is-failing"


class PasswordQueueMiddleware:
    """Forms with a password take turns, the admin's too.

    Each takes a core for a good part of a second, and guesses that ran together would all get past
    the lockout.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not any("password" in field for field in request.POST):
            return self.get_response(request)
        try:
            with HASHING.turn():
                return self.get_response(request)
        except Busy as refusal:
            return error_page(None, refusal)


def is_set_up() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def allow(address: str) -> None:
    """The mail server is tried, and the mailbox counted, whether or not an account has it."""
    try:
        with mail.get_connection():
            pass
    except OSError as error:
        logger.warning("The mail server cannot be reached: %r", error)
        raise Unavailable(
            gettext("This site cannot send mail just now. Try again later.")
        ) from None
    try:
        limits.spend(RESETS_PER_MAILBOX, credentials.digest(address.casefold()))
    except RateLimited as refusal:
        if not shared_cache.get(IS_FAILING):
            refusal.message = gettext(
                "A link for that address has been requested several times. "
                "Look in its spam folder, or try again in ten minutes."
            )
            raise


def send(message: mail.EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        logger.error("The mail server refused a password reset: %r", error)
        # Sparing this mailbox alone would show that it has an account.
        shared_cache.put(IS_FAILING, "yes", RESETS_PER_MAILBOX.seconds)
