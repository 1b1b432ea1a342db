"""The catalogue: every sentence that a player reads, in every language.

`catalogue/LANG/AREA.json` maps keys to sentences with `{name}` placeholders. A key that depends on
`count` has its language's plural forms, such as `key.one`, and always `key.other`. A regional
folder, such as `es-419`, holds only what differs. The browser reads the same files.
"""

from __future__ import annotations

import gettext
import json
import locale
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from unomesa.engine.cards import DARK


def _folder() -> Traversable:
    """Found each time: on the site it is in an archive, which a snapshot cannot hold open."""
    return files("unomesa.text") / "catalogue"


LANGUAGES = tuple(sorted(path.name for path in _folder().iterdir() if path.is_dir()))
FALLBACK = "en"
_DARK_TAG = "-x-dark"
_SPAIN = ("es", "spain", "españa")  # any other region's Spanish is es-419

ISOLATES = "\u2068\u2069"  # text between these keeps its own writing direction

# As Windows names a locale, and as people do.
_NAMED = {
    name: code
    for code, names in {
        "de": "german deutsch",
        "en": "english",
        "es": "spanish español",
        "fr": "french français",
        "it": "italian italiano",
        "pt": "portuguese português",
    }.items()
    for name in names.split()
}
_PEOPLE = ("name", "other", "host")  # the placeholders that hold a name
_I_SOUND = re.compile("h?[ií](?![aeou])", re.IGNORECASE)  # Spanish says "Ana e Inés"


def say(lang: str, key: str, /, **args: object) -> str:
    """The sentence for `key`. What the arguments hold is never read as a placeholder."""
    sentences = _sentences(lang)
    if key not in sentences and "count" in args:
        count = args["count"]
        form = _plural_rule(lang)(count) if isinstance(count, int) else "other"
        key += f".{form}" if f"{key}.{form}" in sentences else ".other"
    if not key.startswith("problem."):
        for one in _PEOPLE:
            if one in args:
                args[one] = isolated(str(args[one]))
    return sentences[key].format_map(args)


def isolated(name: str) -> str:
    """A right-to-left name, marked so that it cannot swap places with its neighbours."""
    if name.isascii() or ISOLATES[0] in name:
        return name
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return name.join(ISOLATES) if right_to_left else name


@cache
def _plural_rule(lang: str) -> Callable[[int], str]:
    sentences = _sentences(lang)  # scripts/languages.py writes these two
    forms = sentences["language.plural_forms"].split()
    place = gettext.c2py(sentences["language.plural_rule"])
    return lambda count: forms[place(abs(count))]


def has(key: str) -> bool:
    """Whether the catalogue has this key."""
    return key in _sentences(FALLBACK) or f"{key}.other" in _sentences(FALLBACK)


def listed(lang: str, items: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = [isolated(item) for item in items] or [""]
    if not most:
        return last
    key = "game.list.before_i" if _I_SOUND.match(last) else "game.list"
    return say(lang, key, most=", ".join(most), last=last)


def catalogue(lang: str, areas: Iterable[str] | None = None) -> dict[str, str]:
    """The sentences of these areas, or of all."""
    root, wanted = _folder(), None if areas is None else {f"{area}.json" for area in areas}
    paths = [
        path
        for tag in _ours(lang) or [FALLBACK]
        for path in sorted((root / tag).iterdir(), key=lambda path: path.name)
        if (path.name.endswith(".json") if wanted is None else path.name in wanted)
    ]
    return {key: text for path in paths for key, text in json.loads(path.read_bytes()).items()}


def on_side(lang: str, side: str | None) -> str:
    """The language as it is spoken on a side of the cards: `dark.KEY` replaces each `KEY`."""
    return lang.removesuffix(_DARK_TAG) + _DARK_TAG * (side == DARK)


@cache
def _sentences(lang: str) -> dict[str, str]:
    sentences = catalogue(lang.removesuffix(_DARK_TAG))
    dark = {key[5:]: words for key, words in sentences.items() if key.startswith("dark.")}
    return sentences | dark if lang.endswith(_DARK_TAG) else sentences


def pick_language(tag: str | None) -> str | None:
    """Our language for a tag such as `es_MX.UTF-8`, `ES` or `es-419`, if we have it."""
    return next(reversed(_ours(tag or "")), None)


def _ours(tag: str) -> list[str]:
    """The folders that serve a tag: its language's, and then any regional one."""
    code, *region = re.split("[-_]", re.split("[.@]", tag.strip().lower())[0])
    code = _NAMED.get(code, code)
    wanted = "-".join([code, *region, ""])
    american = code == "es" and region and region[0] not in _SPAIN
    found = [
        ours
        for ours in LANGUAGES
        if wanted.startswith(f"{ours.lower()}-") or (american and ours == "es-419")
    ]
    # A language that has no folder of its own is served by one of its regions'.
    return found or [ours for ours in LANGUAGES if ours.startswith(f"{code}-")][:1]


def default_language() -> str:
    """The language of the locale, found as gettext finds it."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return next(filter(None, map(pick_language, tags.split(":"))), FALLBACK)
    try:
        return pick_language(locale.getlocale()[0]) or FALLBACK  # Windows sets no variable
    except ValueError:
        return FALLBACK
