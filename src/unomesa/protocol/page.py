"""The browser's one page, as a server or a static site hands it out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from unomesa import text

WEB = Path(__file__).resolve().parents[1] / "web"

# From the first page to a first card, in the order in which they are needed.
# The last are of low priority, so that a tap's own requests do not queue behind them.
_ON_THE_WAY = {
    "app.js": "high",
    "pages/home/home.js": "high",
    "pages/table.js": "low",
    "pages/room.js": "low",
}
_IMPORTED = re.compile(r'^(?:import|export) [^;(]*?"(\.[^"]+\.js)";', re.MULTILINE)
_INCLUDED = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_PRELOAD = '  <link rel="modulepreload" fetchpriority="{}" href="static/{}">\n  '


def filled(index: bytes, root: str) -> bytes:
    """`index.html`, with the address of the first page, the languages, and the modules."""
    page = index.replace(b'<base href="/"', b'<base href="%b"' % root.encode())
    # A browser would learn of each layer of imports only from the one before.
    seen: set[Path] = set()
    links = "".join(
        _PRELOAD.format(priority, path.relative_to(WEB).as_posix())
        for name, priority in _ON_THE_WAY.items()
        for path in _imports(WEB / name, seen)
    )
    page = page.replace(b"</head>", links.encode() + b"</head>")
    meta = b'name="languages" content="'
    return page.replace(meta, meta + ",".join(text.LANGUAGES).encode())


def _imports(module: Path, seen: set[Path]) -> Iterator[Path]:
    """A module and all that it needs before it can run, but for those already seen."""
    if module not in seen:
        seen.add(module)
        yield module
        for name in _IMPORTED.findall(module.read_text("utf-8")):
            yield from _imports((module.parent / name).resolve(), seen)


def contents(path: Path) -> bytes:
    """A file of the client. A style sheet comes with those that it imports, to save requests."""
    body = path.read_bytes()
    if path.suffix != ".css":
        return body
    return _INCLUDED.sub(lambda found: contents(path.parent / found[1].decode()), body)


def page_areas() -> set[str]:
    """The areas of the catalogue that a page may ask for."""
    return {path.stem for path in (WEB.parent / "text" / "catalogue" / "en").glob("*.json")}
