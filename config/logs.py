import logging
import re

# Seat tokens, agent keys, and the token in a password-reset path.
SECRETS = re.compile(r"\bla[sk]_[\w-]+|(?<=/accounts/reset/)\S+")


class HideSecrets(logging.Filter):
    """Django logs the path of a failed request, and a careless client may put anything there."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = SECRETS.sub("[hidden]", record.getMessage()), None
        if record.name == "django.security.DisallowedHost":
            # The message says it all.
            record.exc_info = None
        return True
