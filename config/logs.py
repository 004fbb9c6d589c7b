import logging
import re

# Tokens of seats, entrants and organisers, agent keys, and the token in a password-reset path.
SECRETS = re.compile(r"\bla[skeo]_[\w-]+|(?<=/accounts/reset/)\S+")


class HideSecrets(logging.Filter):
    """Django logs the path of a failed request, and a careless client may put anything there."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = SECRETS.sub("[hidden]", record.getMessage()), None
        return True


class ShortenForeseen(logging.Filter):
    """A bad request or an absent database is no fault in the code, and needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("django.security."):
            record.exc_info = None
        elif getattr(record, "status_code", None) == 503 and error:
            record.msg, record.args = "The database is unavailable: %s", (error,)
            record.exc_info = None
        return True
