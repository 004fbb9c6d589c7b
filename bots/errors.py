class ClientError(Exception):
    """A call failed. The message is one line that names the cause."""


class Refused(ClientError):
    """The server said no, and would say so again. `code` is the API's, such as `table_full`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class Unreachable(ClientError):
    """The server stayed away, or busy, for longer than the client's patience."""
