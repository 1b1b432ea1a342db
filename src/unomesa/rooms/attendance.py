"""Who is at a table now, and how good their connections are."""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.rooms.ledger import Ledger
from unomesa.rooms.log import presence

POOR_SECONDS = 0.2  # a round trip from which a connection counts as poor
MOST_DELAY = 1.0  # that the table makes allowance for


class Attendance:
    """As `Room.attendance`."""

    __slots__ = ("_ledger", "_state")

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._state = ledger, ledger.state

    @property
    def present(self) -> set[int]:
        """The people who are here, as far as the log knows."""
        return {member.id for member in self._state.roster.people() if member.present}

    @property
    def awaits_one_of_several(self) -> bool:
        """Whether a person owes a move, at a table with other people."""
        state, member = self._state, self._state.on_turn
        return state.company and member is not None and not (member.bot or member.called)

    def attend(self, present: Iterable[int], now: float) -> None:
        """Exactly these people are here. If that is no news, nothing is written."""
        here = {member.id for member in self._state.roster.people()}.intersection(present)
        if here != self.present:
            self._ledger.write(presence.Attended(sorted(here)), now)

    def restart_waits(self, now: float) -> None:
        """As if everyone had gone and come back, so that no one has run out of time."""
        present = self.present
        self.attend((), now)
        self.attend(present, now)

    def connect(self, player: int, now: float) -> int:
        """A socket says hello. Returns its generation: older ones are to be closed."""
        self._ledger.write(presence.Connected(self._state.roster.person(player).id), now)
        return self.generation(player)

    def generation(self, player: int | None) -> int:
        """What `connect` last returned for this player; or how often spectators were sent away."""
        return self._state.screens if player is None else self._state.roster[player].generation

    def delay_has_changed(self, player: int, round_trip: float) -> bool:
        """Whether this measure of a connection differs enough from the last to be written."""
        known, delay = self._state.roster[player].delay, min(round_trip, MOST_DELAY)
        if known and delay < POOR_SECONDS / 2:
            return True
        return delay >= POOR_SECONDS and abs(delay - known) >= POOR_SECONDS / 2

    def measure(self, player: int, round_trip: float, now: float) -> None:
        """Note how long a message takes to reach this player and come back."""
        if self.delay_has_changed(player, round_trip):
            delay = round(min(round_trip, MOST_DELAY), 2) if round_trip >= POOR_SECONDS else 0.0
            self._ledger.write(presence.Measured(player, delay), now)
