"""Bad input: rules that cannot be played, and how to quote what someone gave."""

from __future__ import annotations

from typing import Any, TypeVar

T = TypeVar("T")


class BadRules(ValueError):
    """A rule set that does not exist, or cannot be played at a table of this size.

    `code` and `details` let the text layer say it in the player's language.
    """

    def __init__(self, message: str, code: str = "bad_rules", **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = details


def native(value: T) -> T:
    """A NumPy integer, boolean or string as Python's own. Anything else is left as it is."""
    scalar: Any = value
    return scalar.item() if type(value).__module__ == "numpy" and not scalar.shape else value


def quoted(value: object) -> str:
    """Someone's input, short and without control characters, for an error message."""
    text = repr(value) if isinstance(value, str | int | float | None) else type(value).__name__
    return text if len(text) <= 40 else f"{text[:39]}…"
