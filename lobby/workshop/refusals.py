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
    message = "This server does not run other people’s code. Run your bot on your own computer."


class Stopped(Refusal):
    status, code = 403, "stopped"
    message = "An admin has stopped this source, so the server will not play it again."
