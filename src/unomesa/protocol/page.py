"""The browser's one page, as a server or a static site hands it out."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from unomesa import text

WEB = Path(__file__).resolve().parents[1] / "web"


def filled(index: bytes, root: str, knows: Iterable[str]) -> bytes:
    """`index.html`, with the address of the first page, the languages and the names it knows.

    A tab that stays open across an upgrade then declares what its own code knew.
    """
    page = index.replace(b'<base href="/"', b'<base href="%b"' % root.encode())
    for name, items in (("knows", sorted(knows)), ("languages", text.LANGUAGES)):
        meta = f'name="{name}" content="'.encode()
        page = page.replace(meta, meta + ",".join(items).encode())
    return page


def page_areas() -> set[str]:
    """The areas of the catalogue that a page may ask for."""
    return {path.stem for path in (WEB.parent / "text" / "catalogue" / "en").glob("*.json")}
