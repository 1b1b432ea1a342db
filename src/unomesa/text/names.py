"""What people type as a name, made safe to show anywhere."""

from __future__ import annotations

import unicodedata

from unomesa.text.problems import UserError

MAX_NAME = 24  # characters

_JOINER = "\u200d"  # holds emoji such as families together
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show as nothing


def printable(text: str) -> str:
    """One line, without terminal escapes, direction overrides or invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(filter(_shows, spaced)).split())


def _shows(char: str) -> bool:
    hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs", "Co") or char in _BLANKS
    return char == _JOINER or not hidden


def name_key(name: str) -> str:
    """Names that read alike have the same key."""
    return name.casefold()


def clean_name(text: str) -> str:
    """The name as it will be shown. Raises UserError if nothing shows, or it is too long."""
    name = printable(text[: MAX_NAME * 20]).strip(f" {_JOINER}")
    if all(unicodedata.category(char)[0] in "MZ" or char == _JOINER for char in name):
        raise UserError("name_empty")
    if len(name) > MAX_NAME:
        raise UserError("name_too_long", most=MAX_NAME)
    return name
