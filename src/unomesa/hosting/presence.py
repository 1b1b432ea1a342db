"""Who is at one table through this process."""

from __future__ import annotations

from collections import Counter

from unomesa.hosting.platform import Platform
from unomesa.rooms import Room


class Presence:
    """Goes by token, so that a revoked one stops counting by itself."""

    __slots__ = ("_code", "_holding", "_lingering", "_platform", "leased")

    def __init__(self, code: str, platform: Platform) -> None:
        self._code, self._platform = code, platform
        self._holding: Counter[str] = Counter()  # open connections, and requests that are waiting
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
        if seconds := self._platform.linger:
            self._lingering[token] = self._platform.clock.awake() + seconds

    def lapse(self) -> None:
        """Forgets the requests that no longer count."""
        if self._lingering:
            now = self._platform.clock.awake()
            self._lingering = {token: at for token, at in self._lingering.items() if at > now}

    def players(self, room: Room) -> set[int]:
        """Those here now. Any change goes to the store, for other nodes to see."""
        found = map(room.player_of, (*self._holding, *self._lingering))
        self._lease({player for player in found if player is not None})
        return self.leased

    def clear(self) -> None:
        """Gives up the leases of a table that is leaving memory."""
        self._lease(set())

    def _lease(self, here: set[int]) -> None:
        for player in here ^ self.leased:
            self._platform.logs.lease(self._code, player, here=player in here)
        self.leased = here
