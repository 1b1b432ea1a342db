"""What can be wrong with a file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from unomesa.engine import BadRules
from unomesa.text import UserError, printable


class BadFile(UserError):
    """A rules file or record that cannot be read."""


class WrongRecord(UserError):
    """A record that can be read, but whose move, shuffle or score is wrong."""


class SaveFailed(UserError):
    """A record could not be written."""


@contextmanager
def placed(code: str, **where: object) -> Iterator[None]:
    """Say where a problem inside the block is: `in_file` with a path, or `on_line` with a line."""
    try:
        yield
    except (UserError, BadRules) as problem:
        kind = type(problem) if isinstance(problem, WrongRecord | SaveFailed) else BadFile
        shown = {name: printable(str(value)) for name, value in where.items()}
        raise kind(code, problem=problem, **shown) from None
