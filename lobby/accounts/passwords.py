"""Passwords: hashing them without starving the tables, and the mail that resets one."""

import logging
import os

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core import mail

from lobby.accounts import rates
from matches.identity import credentials
from matches.refusals import RateLimited, Unavailable
from matches.runtime import limits, shared_cache

# A class of 60 fits, and the last in the queue is answered before a proxy gives up.
HASHING = limits.Queue(max(1, (os.cpu_count() or 1) - 1), places=100)


logger = logging.getLogger(__name__)

IS_FAILING = "reset-mail-is-failing"


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's own hash, a few at a time.

    Each takes a core for a good part of a second. When a class signs up together, thirty at once
    would leave whoever holds the database's lock too little time to release it.
    """

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with HASHING.turn():
            return super().encode(password, salt, iterations)


def is_set_up() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def allow(address: str) -> None:
    """The mail server is tried, and the mailbox counted, whether or not an account has it."""
    try:
        with mail.get_connection():
            pass
    except OSError as error:
        logger.warning("The mail server cannot be reached: %r", error)
        raise Unavailable("This site cannot send mail just now. Try again later.") from None
    try:
        limits.spend(rates.RESETS_PER_MAILBOX, credentials.digest(address.casefold()))
    except RateLimited as refusal:
        if not shared_cache.get(IS_FAILING):
            refusal.message = (
                "That address has been asked for several times. "
                "Look in its spam folder, or try again in ten minutes."
            )
            raise


def send(message: mail.EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        logger.error("The mail server refused a password reset: %r", error)
        # Sparing this mailbox alone would show that it has an account.
        shared_cache.put(IS_FAILING, "yes", rates.RESETS_PER_MAILBOX.seconds)
