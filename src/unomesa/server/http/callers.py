"""Who is asking, in which language, and at which table: the routes' dependencies."""

from __future__ import annotations

import hmac
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from unomesa.rooms import CommandRefused, Room, read_code
from unomesa.server.http.network import HOST, lan_addresses, lan_url, only_here, without_usual_port
from unomesa.server.runtime.keys import hash_token
from unomesa.server.runtime.limits import rate_key
from unomesa.server.runtime.live import LiveTable
from unomesa.server.runtime.node import Node, player_of
from unomesa.server.store import StoreDown
from unomesa.text import pick_language

FROM_AFAR = "unomesa.from_afar"  # in the scope of a request that came through the tunnel

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(slots=True)
class Call:
    """A request, or a socket."""

    node: Node
    lang: str
    address: str
    connection: HTTPConnection
    key: str  # the link's

    @property
    def from_afar(self) -> bool:
        """Whether it came through the tunnel."""
        return FROM_AFAR in self.connection.scope

    def link(self, path: str) -> str:
        """A link for other devices: the public URL, or else the address that the caller reached."""
        settings = self.node.settings
        return (self._known_url() or lan_url(settings.host, settings.port)) + path

    def addresses(self) -> list[str]:
        """What a link could carry, best first. There is a choice only where it is a guess."""
        return [] if self._known_url() else lan_addresses(self.node.settings.host)

    def _known_url(self) -> str | None:
        if public := self.node.tunnel.url if self.from_afar else self.node.settings.public_url:
            return public
        host = self.connection.headers.get("host", "")
        if not HOST.fullmatch(host) or only_here(host):
            return None
        scheme = "https" if self.connection.scope["scheme"] in ("https", "wss") else "http"
        return f"{scheme}://{without_usual_port(scheme, host)}"

    def heavy(self) -> None:
        """Counts a piece of heavy work against the caller, or refuses it."""
        self.node.limits.job(self.address, self.token if isinstance(self, Visit) else None)

    def guessing(self, code: str, token: str | None) -> AbstractContextManager[None]:
        """Counts what the block refuses as a wrong guess."""
        invited = self._has_key(self.node.keys.link_key(code))
        return self.node.limits.guessing(
            self.address, code, token=token is not None, invited=invited
        )

    def check_reaches(self, room: Room, token: str | None) -> None:
        """From afar, a table exists only if it is shared, and for its players and its link."""
        if self.from_afar:
            invited = self._has_key(self.node.keys.share_key(room.code, room.share))
            if not (room.share and (invited or room.player_of(token or "") is not None)):
                raise CommandRefused("no_such_table")

    def _has_key(self, key: str) -> bool:
        return hmac.compare_digest(self.key.encode(errors="replace"), key.encode())

    def check_may_watch(self, room: Room, watch_code: str | None) -> None:
        """Refuses someone with no token at a locked table, unless they have its watch code."""
        guesses, here = self.node.limits.seat_codes, (self.address, room.code)
        if not room.lets_watch(None):
            if watch_code:
                guesses.check(here)
            if not room.lets_watch(watch_code):
                if watch_code:
                    guesses.take(here)
                raise CommandRefused("locked")

    def links(self, room: Room) -> dict[str, str | bool]:
        """What a state says of the way to its table."""
        keys, code = self.node.keys, room.code
        link = self.link(f"/t/{code}")
        if self.from_afar:
            return {"link": link, "key": keys.share_key(code, room.share), "from_afar": True}
        return {"link": link, "key": keys.link_key(code)}

    def table_named(self, text: str) -> LiveTable:
        """The table with this code, as someone typed it."""
        if (code := read_code(text)) is None:
            raise CommandRefused("no_such_table")
        return self.node.table(code)


@dataclass(slots=True)
class Visit(Call):
    """A request at a table. Read `room` before the next await, or ask `table` for it again."""

    table: LiveTable
    room: Room
    token: str | None  # hashed
    player: int | None


def language(connection: HTTPConnection) -> str:
    """`?lang=`, or else the first language of Accept-Language that the catalogue has."""
    accepted = connection.headers.get("accept-language", "").split(",")
    wishes = [connection.query_params.get("lang", ""), *accepted]
    found = (pick_language(wish.partition(";")[0].strip()) for wish in wishes)
    return next(filter(None, found), "en")


def call_of(connection: HTTPConnection) -> Call:
    """The address is the one that a trusted proxy forwarded, if any."""
    address = rate_key(connection.client.host if connection.client else "")
    key = connection.query_params.get("key", "")
    return Call(connection.app.state.node, language(connection), address, connection, key)


async def _call(request: Request) -> Call:
    return call_of(request)


async def _token(bearer: _Bearer) -> str | None:
    return hash_token(bearer.credentials) if bearer else None


Caller = Annotated[Call, Depends(_call)]
Token = Annotated[str | None, Depends(_token)]


async def be_present(table: LiveTable, room: Room, token: str) -> Room:
    """Any request with a token counts as being present."""
    table.presence.linger(token)
    if room.player_of(token) in table.presence.players(room) - room.present:
        try:
            await table.attend()
        except StoreDown:
            table.stalled = True  # a full disk must not stop anyone from looking
        return await table.read()
    return room


async def _visit(code: str, caller: Caller, token: Token) -> Visit:
    node, table = caller.node, caller.table_named(code)
    with caller.guessing(table.code, token):
        # Fresh, so that what was done through one node is seen at once through another.
        room = await table.read(fresh=True)
        caller.check_reaches(room, token)
        if token is not None:
            player_of(room, token)
            room = await be_present(table, room, token)
        else:
            caller.check_may_watch(room, caller.connection.query_params.get("watch"))
    player = None if token is None else player_of(room, token)
    return Visit(
        node, caller.lang, caller.address, caller.connection, caller.key, table, room, token, player
    )


Visitor = Annotated[Visit, Depends(_visit)]
