"""What people type as a name, made safe to show anywhere."""

from __future__ import annotations

import re
import unicodedata

from unomesa.text.problems import UserError

MAX_NAME = 24  # characters

_JOINERS = "\u200c\u200d\u180e"  # they shape Persian, Malayalam and Mongolian, and join emoji
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show as nothing
# Scotland's flag is a black flag with a tail of invisible letters.
_PIECE = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f|.")
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters that, in one case or the other, look like Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def printable(text: str, keep: str = "") -> str:
    """One line, without terminal escapes, direction overrides or invisible characters.

    A finished sentence needs to `keep=ISOLATES`.
    """
    pieces = _PIECE.findall(" ".join(unicodedata.normalize("NFC", text).split()))
    return " ".join("".join(piece for piece in pieces if _shows(piece) or piece in keep).split())


def _shows(piece: str) -> bool:
    hidden = unicodedata.category(piece[0]) in ("Cc", "Cf", "Cs", "Co") or piece in _BLANKS
    return piece in _JOINERS or not hidden


def name_key(name: str) -> str:
    """Names that read alike have the same key."""
    seen = unicodedata.normalize("NFKD", _UNSEEN.sub("", printable(name))).casefold()
    return " ".join(seen.translate(_LOOKALIKES).split())


def clean_name(text: str) -> str:
    """The name as it will be shown. Raises UserError if nothing shows, or it is too long."""
    words = printable(text[: MAX_NAME * 20]).split()
    name = " ".join(word for word in words if word.strip(_JOINERS))
    if all(unicodedata.category(char)[0] in "MZ" or char in _JOINERS for char in name):
        raise UserError("name_empty")
    if len(name) > MAX_NAME:
        raise UserError("name_too_long", most=MAX_NAME)
    return name
