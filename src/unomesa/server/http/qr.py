"""QR codes for links, dark on white whatever the page's theme, since cameras need that."""

from __future__ import annotations

from functools import lru_cache

import segno


@lru_cache(maxsize=64)
def _code(link: str) -> segno.QRCode:
    return segno.make(link, error="m", micro=False)


def svg(link: str) -> str:
    """A picture that scales to its box. It has attributes only, so a strict CSP lets it be."""
    text = _code(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return text.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)


def rows(link: str) -> list[str]:
    """The modules as strings of 0 and 1, without the quiet zone."""
    return ["".join(map(str, row)) for row in _code(link).matrix]
