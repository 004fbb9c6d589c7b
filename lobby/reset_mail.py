"""Password-reset mail. Whatever goes wrong, a visitor cannot tell who has an account."""

import logging

from django.conf import settings
from django.core import mail

from lobby import rates
from matches.identity import credentials
from matches.refusals import RateLimited, Unavailable
from matches.runtime import limits, notes

logger = logging.getLogger(__name__)

IS_FAILING = "reset-mail-is-failing"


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
        if not notes.read(IS_FAILING):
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
        notes.leave(IS_FAILING, "yes", rates.RESETS_PER_MAILBOX.seconds)
