"""What goes into a store, and what can go wrong there."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.text import UserError

KEPT = 0  # in place of a match's number, marks a table that its host has kept


class Receipt(NamedTuple):
    """Names a command, so that it is known when it comes again. Both parts are digests."""

    command: int  # of the id that its sender made up
    content: int  # of who sent it and what it said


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


class StoreDown(Exception):
    """The database did not answer. A write may or may not have been stored."""


class Conflict(Exception):
    """Another entry has this place in the log, or this command id. Nothing was stored."""


class Damaged(Exception):
    """A table's log cannot be read."""


class BadDatabase(UserError):
    """This database cannot be used, and has been left as it was."""
