"""What passes between a client and wherever its room is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from unomesa import text
from unomesa.protocol import Closed, Refused, State
from unomesa.terminal.scene import News


class Answer(NamedTuple):
    """What came of a command: its reply, if it has one, or its refusal."""

    command: str
    fields: dict[str, Any]
    result: dict[str, Any] | Refused | None


Message = list[State] | Answer | News | Closed
"""States come one for each person at the keyboard; if there are several, a spectator's first."""


class Host(Protocol):
    """Where the room is. No method waits for a bot or a network."""

    @property
    def online(self) -> bool:
        """False while it is reconnecting."""

    @property
    def failure(self) -> text.UserError | None:
        """Why the match is not being saved."""

    def send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        """Its Answer is received after the states that show it. `record` fetches a server's."""

    def received(self) -> Iterator[Message]:
        """Whatever has arrived, in order. The first call has the first states."""

    def hold(self, held: bool) -> None:
        """Stop or restart the clock while someone reads, unless others depend on it."""
