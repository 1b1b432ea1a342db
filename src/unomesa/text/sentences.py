"""The catalogue: every sentence that a player reads, in every language.

`catalogue/LANG/AREA.json` maps keys to sentences with `{name}` placeholders. A key that depends on
`count` has the forms `key.one` and `key.other`. The browser reads the same files.
"""

from __future__ import annotations

import json
import locale
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("catalogue")

LANGUAGES = tuple(sorted(path.name for path in _FOLDER.iterdir() if path.is_dir()))
FALLBACK = "en"

_I_SOUND = re.compile("h?[ií](?![aeou])", re.IGNORECASE)  # Spanish says "Ana e Inés"


def say(lang: str, key: str, /, **args: object) -> str:
    """The sentence for `key`. What the arguments hold is never read as a placeholder."""
    sentences = _sentences(lang)
    if key not in sentences and "count" in args:
        key += ".one" if args["count"] == 1 else ".other"
    return sentences[key].format_map(args)


def has(key: str) -> bool:
    """Whether the catalogue has this key."""
    return key in _sentences(FALLBACK) or f"{key}.other" in _sentences(FALLBACK)


def listed(lang: str, items: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = list(items) or [""]
    if not most:
        return last
    key = "game.list.before_i" if _I_SOUND.match(last) else "game.list"
    return say(lang, key, most=", ".join(most), last=last)


def catalogue(lang: str, areas: Iterable[str] | None = None) -> dict[str, str]:
    """The sentences of these areas, or of all."""
    folder = _FOLDER / (pick_language(lang) or FALLBACK)
    paths = (
        sorted(folder.glob("*.json")) if areas is None else [folder / f"{a}.json" for a in areas]
    )
    return {key: text for path in paths for key, text in json.loads(path.read_bytes()).items()}


@cache
def _sentences(lang: str) -> dict[str, str]:
    return catalogue(lang)


def pick_language(tag: str | None) -> str | None:
    """Our language for a tag such as `es_MX.UTF-8`, `ES` or `es-419`, if we have it."""
    code = (tag or "").strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
    code = {"spanish": "es", "español": "es", "english": "en"}.get(code, code)
    return code if code in LANGUAGES else None


def default_language() -> str:
    """The language of the locale, found as gettext finds it."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return next(filter(None, map(pick_language, tags.split(":"))), FALLBACK)
    try:
        return pick_language(locale.getlocale()[0]) or FALLBACK  # Windows sets no variable
    except ValueError:
        return FALLBACK
