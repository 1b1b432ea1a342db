"""Who is asking over HTTP, in which language, and by which address."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from unomesa.hosting import callers
from unomesa.hosting.limits import rate_key
from unomesa.rooms import Room
from unomesa.server.http.network import HOST, lan_addresses, lan_url, only_here, without_usual_port
from unomesa.server.runtime.node import Node
from unomesa.text import pick_language

VISITOR = "unomesa.visitor"  # in the scope of a request that came through the tunnel

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(slots=True, kw_only=True)
class HttpCaller(callers.Caller):
    """A request, or a socket."""

    runner: Node
    connection: HTTPConnection

    def link(self, path: str) -> str:
        """A link for other devices: the public URL, or else the address that the caller reached."""
        settings = self.runner.settings
        return (self._known_url() or lan_url(settings.host, settings.port)) + path

    def addresses(self) -> list[str]:
        """What a link could carry, best first. There is a choice only where it is a guess."""
        return [] if self._known_url() else lan_addresses(self.runner.settings.host)

    def links(self, room: Room) -> dict[str, Any]:
        keys, code = self.runner.keys, room.code
        link = self.link(f"/t/{code}")
        if self.visitor:
            return {"link": link, "key": keys.share_key(code, room.share), "from_afar": True}
        return {"link": link, "key": keys.link_key(code) if self.is_invited(room) else None}

    def _known_url(self) -> str | None:
        node = self.runner
        if public := node.tunnel.url if self.visitor else node.settings.public_url:
            return public
        host = self.connection.headers.get("host", "")
        if not HOST.fullmatch(host) or only_here(host):
            return None
        scheme = "https" if self.connection.scope["scheme"] in ("https", "wss") else "http"
        return f"{scheme}://{without_usual_port(scheme, host)}"


def language(connection: HTTPConnection) -> str:
    """`?lang=`, or else the first language of Accept-Language that the catalogue has."""
    accepted = connection.headers.get("accept-language", "").split(",")
    wishes = [connection.query_params.get("lang", ""), *accepted]
    found = (pick_language(wish.partition(";")[0].strip()) for wish in wishes)
    return next(filter(None, found), "en")


def caller_of(connection: HTTPConnection) -> HttpCaller:
    """The address is the one that a trusted proxy forwarded, if any."""
    node, query = connection.app.state.node, connection.query_params
    return HttpCaller(
        runner=node,
        connection=connection,
        lang=language(connection),
        address=rate_key(connection.client.host if connection.client else ""),
        key=query.get("key", ""),
        watch=query.get("watch"),
        public=bool(node.settings.public_url),
        visitor=VISITOR in connection.scope,
    )


async def _caller(request: Request, bearer: _Bearer) -> HttpCaller:
    caller = caller_of(request)
    caller.show_token(bearer.credentials if bearer else None)
    return caller


Caller = Annotated[HttpCaller, Depends(_caller)]
