"""Codes that people read aloud. Digits need no spelling out in any language."""

from __future__ import annotations

import hashlib
import random
import re
import unicodedata

SEAT_CODE_SECONDS = 300.0

_SEAT_CODE_DIGITS = 8
_SYSTEM = random.SystemRandom()


def new_code(attempt: int = 0) -> str:
    """A table's code: six digits, and one more for every second `attempt` that found it taken."""
    return _digits(min(6 + attempt // 2, 12), _SYSTEM)


def read_code(text: str) -> str | None:
    """A code however it was spaced; None if it cannot be one."""
    digits = re.sub(r"[\s.\-]", "", unicodedata.normalize("NFKC", text[:40]))
    return digits if re.fullmatch("[0-9]{6,12}", digits) else None


def new_seat_code(chance: random.Random) -> str:
    """A code that hands one seat over."""
    return _digits(_SEAT_CODE_DIGITS, chance)


def watch_code(lock: str) -> str:
    """What a screen with no seat needs in order to watch a locked table."""
    return _digits(
        _SEAT_CODE_DIGITS, random.Random(hashlib.sha256(f"watch {lock}".encode()).digest())
    )


def hash_seat_code(table: str, seat_code: str) -> str:
    """What the log keeps in place of a seat code."""
    return hashlib.sha256(f"{table} {read_code(seat_code)}".encode()).hexdigest()[:32]


def _digits(count: int, chance: random.Random) -> str:
    return str(chance.randrange(10 ** (count - 1), 10**count))
