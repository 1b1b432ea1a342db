"""Requests that come through the tunnel. They arrive from loopback, on a listener of their own."""

from __future__ import annotations

import re

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from unomesa.hosting.limits import OWN, rate_key
from unomesa.rooms import CommandRefused
from unomesa.server.http.callers import VISITOR, language
from unomesa.server.http.replies import refusal
from unomesa.server.runtime.tunnel import Tunnel

# A route is closed to visitors until it is listed here. Each table's then checks that it is shared.
_OPEN = re.compile(
    r"/api/tables/[^/]+(/(?!share$)[\w.]+|/league/(import|pad))?"
    r"|/api/(text/.+|backup/.+|rules|rulings|qr)"
    r"|/static/.+|/(tv?/[^/]+(/tv)?|tv|rules)?/*",
    re.IGNORECASE,
)


class Visitors:
    """Gives each visitor their own address, and keeps them to the routes that a guest needs."""

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app, self._tunnel = app, tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The ASGI entry point."""
        if tuple(scope.get("server") or ()) != ("127.0.0.1", self._tunnel.port):
            return await self._app(scope, receive, send)
        # Cloudflare sets this header itself; X-Forwarded-For may begin with a visitor's own words.
        address = Headers(scope=scope).get("cf-connecting-ip", "")[:45]
        scope[VISITOR] = True
        scope["client"] = (address if address and rate_key(address) != OWN else "tunnel", 0)
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        scope["headers"] = [one for one in scope["headers"] if not one[0].startswith(b"x-forward")]
        if _OPEN.fullmatch(scope["path"]):
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        answer = refusal(CommandRefused("not_shared"), language(HTTPConnection(scope)))
        return await answer(scope, receive, send)
