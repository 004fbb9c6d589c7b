from django.utils.translation import gettext_lazy

from bots.hosting.mistakes import Mistake
from matches.refusals import Refusal


class BadSource(Refusal):
    status, code = 422, "bad_source"

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.message)
        self.mistake = mistake
        self.details["line"] = mistake.line


class HostingOff(Refusal):
    status, code = 403, "hosting_off"
    reason = gettext_lazy(
        "This server does not run other people’s code. Run your bot on your own computer."
    )


class NoInterpreter(HostingOff):
    reason = gettext_lazy(
        "This server cannot run bots, because their interpreter, pydantic-monty, is not installed "
        "on it. Run your bot on your own computer."
    )


class Stopped(Refusal):
    status, code = 403, "stopped"
    reason = gettext_lazy("An admin has stopped this code, so the server will not play it again.")
