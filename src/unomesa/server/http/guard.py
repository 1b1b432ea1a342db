"""What every request passes on its way in, and every reply on its way out."""

from __future__ import annotations

import asyncio
import codecs
import logging
from urllib.parse import urlsplit

import orjson
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unomesa.engine.errors import quoted
from unomesa.hosting import limits
from unomesa.rooms import CommandRefused
from unomesa.server.http.callers import language
from unomesa.server.http.network import without_usual_port
from unomesa.server.http.replies import refusal

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; media-src 'self' data: blob:; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"content-security-policy", _POLICY.encode()),
]
_STREAMED = "/api/owner/import"  # too large to read before its sender is known
LOGGED_ORIGINS = 20  # each is logged once, so that a stranger cannot fill the disk
_REFUSED_ORIGIN = (
    "refused a page from %s, since this server was reached as %s. If that page is yours, give its "
    "address as --public-url, or have a proxy in --trusted-proxies send X-Forwarded-Host"
)
_log = logging.getLogger(__name__)


class Guard:
    """Checks origin, size and JSON before any route runs, and adds the security headers."""

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_host = app, urlsplit(public_url or "").netloc.lower()
        self._refused: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The ASGI entry point."""
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket" and not self._own_origin(Headers(scope=scope)):
            await send({"type": "websocket.close"})  # before the handshake, this is a 403
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = _secured(message["headers"])
            await send(message)

        if scope["method"] == "POST":
            try:
                if not self._own_origin(headers):
                    raise CommandRefused("bad_origin")
                if scope["path"] != _STREAMED:
                    receive = _replay(await _checked_body(Request(scope, receive)), receive)
            except CommandRefused as refused:
                answer = refusal(refused, language(HTTPConnection(scope)))
                return await answer(scope, receive, send_guarded)
            except ClientDisconnect:
                return None
        return await self._app(scope, receive, send_guarded)

    def _own_origin(self, headers: Headers) -> bool:
        """Programs send no origin. A browser's must be one of this server's own pages."""
        if (origin := headers.get("origin")) is None:
            return True
        scheme, _, page = origin.lower().partition("://")
        host = headers.get("host", "")
        if page and page in (without_usual_port(scheme, host), self._public_host):
            return True
        if origin not in self._refused and len(self._refused) < LOGGED_ORIGINS:
            self._refused.add(origin)
            _log.warning(_REFUSED_ORIGIN, quoted(origin), quoted(host))
        return False


async def _checked_body(request: Request) -> bytes:
    path = request.scope["path"]
    if path.startswith("/api/records/") or path.endswith("/league/import"):
        return await _read(request, limits.RECORD_BYTES)  # a file, as it was saved
    body = (await _read(request, limits.MESSAGE_BYTES)).removeprefix(codecs.BOM_UTF8)
    # It is JSON whatever it was called: `curl -d` says that it is a form.
    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    # Rewritten, so that no route meets a lone surrogate, NaN or a number beyond 64 bits.
    return orjson.dumps(read_json(body)) if body else b""


async def _read(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise CommandRefused("too_large", kilobytes=most // 1024)
    except TimeoutError:
        raise CommandRefused("too_slow") from None
    return bytes(body)


def read_json(text: str | bytes) -> object:
    """Parses a body or a socket's message, or refuses it."""
    try:
        data = orjson.loads(text)
    except ValueError as error:
        raise CommandRefused("bad_request", detail=f"JSON: {error}") from None
    level = [data]
    for _ in range(limits.DEPTH):
        groups = [item for item in level if isinstance(item, dict | list)]
        if not groups:
            return data
        level = [item for g in groups for item in (g.values() if isinstance(g, dict) else g)]
    raise CommandRefused("bad_request", detail=f"JSON: nested {limits.DEPTH} deep or more")


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


def _secured(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    headers = [*headers, *_HEADERS]
    if not any(name == b"cache-control" for name, _ in headers):
        headers.append((b"cache-control", b"no-store"))
    return headers
