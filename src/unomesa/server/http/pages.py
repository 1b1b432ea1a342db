"""The browser client's files and sentences, compressed once and revalidated by ETag.

Starlette's StaticFiles and GZipMiddleware send the same bytes, but compress them for each
request. For the 77 scripts of a table they took 79 ms of the server's CPU, and this takes 6 ms
(`time.process_time` around the ASGI calls, on Python 3.11). Each phone that arrives waits for that.
"""

from __future__ import annotations

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, urlsplit

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from unomesa import text
from unomesa.protocol.page import WEB, contents, filled, page_areas
from unomesa.rooms import CommandRefused, read_code
from unomesa.server.http.callers import VISITOR

router = APIRouter(include_in_schema=False)

_AREAS = page_areas()
# Not `mimetypes`: Windows's registry can call JavaScript text/plain, which browsers won't run.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# No "..", no drive and no leading slash: a name cannot lead out of the folder.
_FILE_NAME = re.compile(r"([\w-]{1,60}/){0,4}[\w-]{1,60}(\.\w{1,20}){1,2}", re.ASCII)
# A screen's address as people type it: in capitals, with a final slash, or the code alone.
_TYPED = re.compile(r"/(rules|tv|tv?/[^/]+|t/[^/]+/tv)/*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Asset:
    """A body, ready to send either way."""

    plain: bytes
    packed: bytes
    etag: str
    media_type: str

    @classmethod
    def of(cls, body: bytes, media_type: str) -> Asset:
        """Compresses and names a body."""
        etag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
        return cls(body, gzip.compress(body, mtime=0), etag, media_type)

    def answer(self, request: Request) -> Response:
        """`no-cache` makes browsers ask each time, so an upgrade never mixes old and new files."""
        headers = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.plain, headers=headers, media_type=self.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(self.packed, headers=headers, media_type=self.media_type)


class Forgiving:
    """Answers HEAD wherever GET is answered, and leads a typed address to its screen."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The ASGI entry point."""
        answer = self._app
        if scope.get("method") in ("GET", "HEAD"):
            scope = {**scope, "method": "GET"}  # uvicorn keeps the original, and drops the body
            if (meant := _meant(scope["path"])) and f"/{meant}" != scope["path"]:
                query = scope["query_string"].decode("latin-1")
                address = _root(Request(scope)) + quote(meant)
                answer = RedirectResponse(f"{address}?{query}" if query else address)
        await answer(scope, receive, send)


def _meant(path: str) -> str | None:
    if typed := _TYPED.fullmatch(path):
        return typed[1].lower()
    code = read_code(path.strip("/"))
    return code and f"t/{code}"


def _root(request: Request) -> str:
    """The home page. Under a prefix it is relative, to be right with the proxy and without it."""
    if not urlsplit(request.app.state.node.settings.public_url or "").path:
        return "/"
    return "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"


@router.get("/")
@router.get("/rules")
@router.get("/t/{code}")
@router.get("/t/{code}/tv")
@router.get("/tv")
@router.get("/tv/{code}")
async def page(request: Request) -> Response:
    """Every screen is the one page, which reads its own address."""
    return _page_for(request).answer(request)


def wants_page(request: Request) -> bool:
    """Whether a person has gone to this address in a browser."""
    browsing = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    return browsing and not request.scope["path"].startswith("/api/")


def not_found(request: Request) -> Response:
    """The page, which knows no such screen and offers a way on."""
    return HTMLResponse(_page_for(request).plain, 404)


@router.get("/static/{name:path}")
async def static(name: str, request: Request) -> Response:
    """A file of the client."""
    return _file(name).answer(request)


@router.get("/api/text/{lang}/{areas}")
async def sentences(lang: str, areas: str, request: Request) -> Response:
    """Areas of the catalogue, separated by commas."""
    names = sorted(set(areas.split(",")))
    if lang not in text.LANGUAGES or not set(names) <= _AREAS:
        raise CommandRefused("not_found")
    return _sentences(lang, tuple(names)).answer(request)


def _page_for(request: Request) -> Asset:
    return _page(_file("index.html"), _root(request), visitor=VISITOR in request.scope)


@lru_cache(maxsize=16)
def _page(index: Asset, root: str, *, visitor: bool) -> Asset:
    """A visitor's page is marked, so that it offers nothing that would be refused."""
    mark = b'<meta name="visitor" content="yes">' if visitor else b""
    page = filled(index.plain, root).replace(b"<title>", mark + b"<title>")
    return Asset.of(page, index.media_type)


def _file(name: str) -> Asset:
    path = WEB / name
    if not _FILE_NAME.fullmatch(name) or path.suffix not in TYPES or not path.is_file():
        raise CommandRefused("not_found")
    return _asset(contents(path), TYPES[path.suffix])


_asset = lru_cache(maxsize=512)(Asset.of)


@lru_cache(maxsize=64)
def _sentences(lang: str, areas: tuple[str, ...]) -> Asset:
    return Asset.of(orjson.dumps(text.catalogue(lang, areas)), "application/json")
