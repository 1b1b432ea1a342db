"""What can go wrong for a client."""

from __future__ import annotations

from enum import IntEnum


class Refused(Exception):
    """The server said no, and nothing has changed. `message` is a sentence for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(ConnectionError):
    """No table server answered in time. A command may or may not have been stored."""


class Close(IntEnum):
    """The socket close codes after which reconnecting cannot help."""

    TAKEN_OVER = 4001
    BAD_TOKEN = 4401
    NO_SUCH_TABLE = 4404


class Closed(Exception):
    """The server ended the connection for good."""

    def __init__(self, code: Close) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return self.code.name.lower()


class BadProxy(Unreachable):
    """Its message leaves out the proxy's address, which may hold a password."""

    def __init__(
        self, message: str = "the proxy in HTTPS_PROXY or ALL_PROXY cannot be used"
    ) -> None:
        super().__init__(message)
