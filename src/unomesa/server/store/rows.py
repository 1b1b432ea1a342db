"""What goes into a store, and what can go wrong there."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.text import UserError

KEPT = 0  # in place of a match's number, marks a table that its host has kept


class Row(NamedTuple):
    """One entry of a table's log."""

    code: str
    seq: int
    at: float
    body: str  # the entry, as one line of JSON
    checkpoint: bool = False  # the table can be rebuilt from here on
    command: int | None = None  # a command's first entry carries its receipt
    content: int | None = None  # without a command, the number of the match that it files


class Claim(NamedTuple):
    """The right to write under a code that has no table."""

    code: str
    holder: str
    until: float


class BadDatabase(UserError):
    """This database cannot be used, and has been left as it was."""
