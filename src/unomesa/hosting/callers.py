"""Who is asking, and what they may reach."""

from __future__ import annotations

import hmac
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple

from unomesa.hosting.keys import BY_CODE_ALONE, hash_token
from unomesa.hosting.limits import OWN
from unomesa.hosting.logs import StoreDown
from unomesa.hosting.runner import Runner, player_of
from unomesa.hosting.table import Table
from unomesa.rooms import CommandRefused, Room, read_code


class Visit(NamedTuple):
    """A caller at a table. Read `room` before the next await, or ask `table` for it again."""

    table: Table
    room: Room
    player: int | None

    def check_host(self) -> None:
        """Refuses anyone but the player whose table it is."""
        if self.player is None or self.player != self.room.host:
            raise CommandRefused("bad_token" if self.player is None else "not_host")


@dataclass(slots=True, kw_only=True)
class Caller:
    """Whoever makes a request, or holds a connection."""

    runner: Runner
    lang: str
    address: str = OWN  # what rates are counted against
    token: str | None = None  # hashed
    key: str = ""  # from the table's link
    watch: str | None = None  # a locked table's watch code
    public: bool = False  # strangers can reach this address, and guess a table's code
    visitor: bool = False  # they came by a shared table's link, from another home
    by_code_alone: bool = False  # their token was given to someone who had no key

    def show_token(self, token: str | None) -> None:
        """Takes their token, as they sent it."""
        self.token = None if token is None else hash_token(token)
        self.by_code_alone = token is not None and token.startswith(BY_CODE_ALONE)

    def table_named(self, text: str) -> Table:
        """The table with this code, as someone typed it."""
        if (code := read_code(text)) is None:
            raise CommandRefused("no_such_table")
        return self.runner.table(code)

    async def visit(self, code: str) -> Visit:
        """The table as it now is, if they may look at it."""
        table = self.table_named(code)
        with self.guessing(table.code):
            # Fresh, so that what was done through one node is seen at once through another.
            room = await table.read(fresh=True)
            self.check_reaches(room)
            if self.token is None:
                self.check_may_watch(room)
                return Visit(table, room, None)
            player_of(room, self.token)
            room = await self.be_present(table, room)
        return Visit(table, room, player_of(room, self.token))

    async def be_present(self, table: Table, room: Room) -> Room:
        """Any request with a token counts as being present."""
        assert self.token is not None
        table.presence.linger(self.token)
        if room.player_of(self.token) in table.presence.players(room) - room.attendance.present:
            try:
                await table.attend()
            except StoreDown:
                table.stalled = True  # a full disk must not stop anyone from looking
            return await table.read()
        return room

    def heavy(self) -> None:
        """Counts a piece of heavy work against them, or refuses it."""
        self.runner.limits.job(self.address, self.token)

    def guessing(self, code: str) -> AbstractContextManager[None]:
        """Counts what the block refuses as a wrong guess."""
        invited = self._has_key(self.runner.keys.link_key(code))
        return self.runner.limits.guessing(
            self.address, code, token=self.token is not None, invited=invited
        )

    def check_reaches(self, room: Room) -> None:
        """From afar, a table exists only if it is shared, and for its players and its link."""
        if self.visitor:
            invited = self._has_key(self.runner.keys.share_key(room.code, room.share))
            if not (room.share and (invited or room.player_of(self.token or "") is not None)):
                raise CommandRefused("no_such_table")

    def check_may_watch(self, room: Room) -> None:
        """Refuses someone with no token at a locked table, unless they have its watch code."""
        guesses, here = self.runner.limits.seat_codes, (self.address, room.code)
        if not room.entrance.lets_watch(None):
            if self.watch:
                guesses.check(here)
            if not room.entrance.lets_watch(self.watch):
                if self.watch:
                    guesses.take(here)
                raise CommandRefused("locked")

    def is_invited(self, room: Room) -> bool:
        """Whether they have more to show than the table's code, where that is not enough."""
        if self.visitor:
            return False  # their link has been through other people's hands
        if not self.public or self._has_key(self.runner.keys.link_key(room.code)):
            return True
        player = room.player_of(self.token or "")
        return player is not None and (player == room.host or not self.by_code_alone)

    def links(self, room: Room) -> dict[str, Any]:
        """What a state says of the way to its table: nothing, where it has no address."""
        return {}

    def _has_key(self, key: str) -> bool:
        return hmac.compare_digest(self.key.encode(errors="replace"), key.encode())
