"""The browser's one page, as a server or a static site hands it out."""

from __future__ import annotations

from pathlib import Path

from unomesa import text

WEB = Path(__file__).resolve().parents[1] / "web"


def filled(index: bytes, root: str) -> bytes:
    """`index.html`, with the address of the first page, and the languages."""
    page = index.replace(b'<base href="/"', b'<base href="%b"' % root.encode())
    meta = b'name="languages" content="'
    return page.replace(meta, meta + ",".join(text.LANGUAGES).encode())


def page_areas() -> set[str]:
    """The areas of the catalogue that a page may ask for."""
    return {path.stem for path in (WEB.parent / "text" / "catalogue" / "en").glob("*.json")}
