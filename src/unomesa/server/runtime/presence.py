"""Who is at one table through this node."""

from __future__ import annotations

from collections import Counter

from unomesa.rooms import Room
from unomesa.server.runtime.clock import Clock
from unomesa.server.runtime.journal import Journal

LINGER_SECONDS = 10.0


class Presence:
    """Goes by token, so that a revoked one stops counting by itself."""

    __slots__ = ("_clock", "_code", "_holding", "_journal", "_lingering", "leased")

    def __init__(self, code: str, journal: Journal, clock: Clock) -> None:
        self._code, self._journal, self._clock = code, journal, clock
        self._holding: Counter[str] = Counter()  # open sockets, and requests that are waiting
        self._lingering: dict[str, float] = {}  # until when a finished request still counts
        self.leased: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._holding or self._lingering)

    def hold(self, token: str) -> None:
        """Present until `release`."""
        self._holding[token] += 1

    def release(self, token: str) -> None:
        """Undoes one `hold`."""
        self._holding -= Counter([token])

    def linger(self, token: str) -> None:
        """A request makes its sender present for a while."""
        self._lingering[token] = self._clock.awake() + LINGER_SECONDS

    def lapse(self) -> None:
        """Forgets the requests that no longer count."""
        if self._lingering:
            now = self._clock.awake()
            self._lingering = {token: at for token, at in self._lingering.items() if at > now}

    def players(self, room: Room) -> set[int]:
        """Those here now. Any change goes to the store, for the other nodes to see."""
        found = map(room.player_of, (*self._holding, *self._lingering))
        here = {player for player in found if player is not None}
        for player in here ^ self.leased:
            self._journal.lease(self._code, player, here=player in here)
        self.leased = here
        return here

    def clear(self) -> None:
        """Gives up the leases of a table that this node is letting go of."""
        for player in self.leased:
            self._journal.lease(self._code, player, here=False)
        self.leased = set()
