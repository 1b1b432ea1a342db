"""The browser client's files and sentences, compressed once and revalidated by ETag."""

from __future__ import annotations

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from unomesa import text
from unomesa.rooms import read_code
from unomesa.server.runtime.refusals import ServerRefused

router = APIRouter(include_in_schema=False)

WEB = Path(__file__).resolve().parents[2] / "web"
# Not `mimetypes`: Windows's registry can call JavaScript text/plain, which browsers won't run.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# No "..", no drive and no leading slash: a name cannot lead out of the folder.
_FILE_NAME = re.compile(r"([\w-]{1,60}/){0,4}[\w-]{1,60}(\.\w{1,20}){1,2}", re.ASCII)
_READ = ["GET", "HEAD"]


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


@router.api_route("/", methods=_READ)
@router.api_route("/rules", methods=_READ)
@router.api_route("/t/{code}", methods=_READ)
@router.api_route("/t/{code}/tv", methods=_READ)
@router.api_route("/tv/{code}", methods=_READ)
async def page(request: Request) -> Response:
    """Every screen is the one page, which reads its own address."""
    return _file("index.html").answer(request)


@router.api_route("/static/{name:path}", methods=_READ)
async def static(name: str, request: Request) -> Response:
    """A file of the client."""
    return _file(name).answer(request)


@router.get("/api/text/{lang}/{areas}")
async def sentences(lang: str, areas: str, request: Request) -> Response:
    """Areas of the catalogue, separated by commas."""
    names = sorted(set(areas.split(",")))
    if lang not in text.LANGUAGES or not set(names) <= _areas():
        raise ServerRefused("not_found")
    return _sentences(lang, tuple(names)).answer(request)


@router.get("/{code}")
async def short_link(code: str) -> Response:
    """What someone types after hearing the code."""
    if (digits := read_code(code)) is None:
        raise ServerRefused("not_found")
    return RedirectResponse(f"/t/{digits}")


def _file(name: str) -> Asset:
    path = WEB / name
    if not _FILE_NAME.fullmatch(name) or path.suffix not in TYPES or not path.is_file():
        raise ServerRefused("not_found")
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _read(path: Path, _changed: int) -> Asset:
    return Asset.of(path.read_bytes(), TYPES[path.suffix])


@cache
def _areas() -> set[str]:
    return {path.stem for path in (WEB.parent / "text" / "catalogue" / "en").glob("*.json")}


@lru_cache(maxsize=64)
def _sentences(lang: str, areas: tuple[str, ...]) -> Asset:
    return Asset.of(orjson.dumps(text.catalogue(lang, areas)), "application/json")
