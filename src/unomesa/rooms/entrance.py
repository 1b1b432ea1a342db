"""The ways to a place at a table, for someone who has no token yet."""

from __future__ import annotations

import hmac
from typing import Any

from unomesa.rooms.commands import handlers
from unomesa.rooms.ledger import Ledger
from unomesa.rooms.log import presence, seats
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.seating import codes
from unomesa.rooms.state import new_secret


class Entrance:
    """As `Room.entrance`."""

    __slots__ = ("_ledger", "_state")

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._state = ledger, ledger.state

    def join(
        self,
        name: str,
        token_hash: str,
        now: float,
        beside: int | None = None,
        *,
        invited: bool = True,
    ) -> int:
        """Let a person in, perhaps on the device of player `beside`. Returns their player."""
        self._ledger.write(
            handlers.join(self._state, name, token_hash, beside, invited=invited), now
        )
        return self._state.tokens[token_hash]

    def claim(self, seat_code: str, token_hash: str, now: float) -> int:
        """Spend a seat code: its player has this token from now on."""
        offered = codes.hash_seat_code(self._state.code, seat_code)
        for member in self._state.roster.people():
            if now < member.seat_code_until and hmac.compare_digest(
                member.seat_code or "", offered
            ):
                self._ledger.write(presence.Claimed(member.id, token_hash), now)
                return member.id
        raise CommandRefused("bad_seat_code")

    def come_back_as(
        self, player: int, token_hash: str, now: float, *, invited: bool = True
    ) -> None:
        """Give an absent player's place to this token: at once, or when the host confirms it."""
        self._ledger.write(
            handlers.come_back_as(self._state, player, token_hash, invited=invited), now
        )

    def rescue(self, now: float, player: int | None = None) -> dict[str, Any]:
        """A seat code for the host, or for another person, asked for by the server's owner."""
        roster = self._state.roster
        player = roster.host if player is None else player
        if player not in [one.id for one in roster.people() if one.claims is None]:
            raise CommandRefused("no_such_player")
        return self.issue_seat_code(player, None, now)

    def issue_seat_code(self, player: int, by: int | None, now: float) -> dict[str, Any]:
        """`by` is None for the server's owner."""
        digits, until = codes.new_seat_code(self._ledger.chance), now + codes.SEAT_CODE_SECONDS
        hashed = codes.hash_seat_code(self._state.code, digits)
        self._ledger.write(presence.SeatCodeIssued(player, by, hashed, until), now)
        return {
            "seat_code": digits,
            "path": f"/t/{self._state.code}#claim={digits}",
            "expires_at": until,
        }

    def set_shared(self, shared: bool, now: float) -> None:
        """Let other homes in, or no longer."""
        if shared != bool(self._state.share):
            self._ledger.write(
                seats.Shared(new_secret(self._ledger.chance) if shared else None), now
            )

    def lets_watch(self, watch_code: str | None) -> bool:
        """Whether someone with no token, and this code if any, may look."""
        lock, offered = self._state.lock, codes.read_code(watch_code or "") or ""
        return not lock or hmac.compare_digest(codes.watch_code(lock), offered)
