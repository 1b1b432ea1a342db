"""Whose hand is on show, where several people may share the keyboard."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from unomesa.terminal.scene import News


class Cover:
    """It also keeps what only one player may read, until that player lifts it."""

    def __init__(self) -> None:
        self.holder: int | None = None  # the seat whose hand is on show
        self.waits_for: int | None = None  # the seat that has to lift it
        self._secrets: dict[int, list[News]] = defaultdict(list)

    def follow(self, seats: Sequence[int], turn: int | None) -> None:
        """A hand stays on show for its owner's turn, or for good if nobody else plays here."""
        if len(seats) == 1:
            self.holder = seats[0]
        elif self.holder != turn:
            self.holder = None
        self.waits_for = turn if turn in seats and turn != self.holder else None
        if turn is None:
            self._secrets.clear()

    def tell(self, seat: int, secret: News) -> list[News]:
        """The secret if that seat's hand is on show. Otherwise it is kept."""
        if seat == self.holder:
            return [secret]
        self._secrets[seat].append(secret)
        return []

    def lift(self, seat: int) -> list[News]:
        """Show the hand on turn. Returns what its player has yet to read."""
        if seat != self.waits_for:
            return []
        self.holder, self.waits_for = seat, None
        return self._secrets.pop(seat, [])
