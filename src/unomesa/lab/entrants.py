"""Who plays in the arena: one of our bots by name, or a class of one's own."""

from __future__ import annotations

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from unomesa import bots
from unomesa.engine.errors import quoted
from unomesa.text import UserError, printable

MISHAPS = (Exception, SystemExit)
"""What someone else's code can raise. Ctrl-C is not its fault."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A seat's bot. Each game gets a new one, so that no game depends on another."""

    name: str
    own_class: Callable[..., bots.Bot] | None = None
    takes_seed: bool = False

    def create(self, seed: int) -> bots.Bot:
        """The bot for one game."""
        if self.own_class is None:
            return bots.create(self.name, seed)
        return self.own_class(seed=seed) if self.takes_seed else self.own_class()


def enter(seat: str | type) -> Entrant:
    """Read `hard`, `module:Class` or `file.py:Class`, or take a class. Raises a UserError."""
    if isinstance(seat, type):
        return _own(f"{seat.__module__}:{seat.__name__}", seat)
    if not isinstance(seat, str):
        raise TypeError(f"a seat is a bot's name or a class, not an instance of {quoted(seat)}")
    source, colon, class_name = seat.strip().rpartition(":")
    if not colon:
        if class_name.lower() not in bots.NAMES:
            raise UserError("arena_unknown_bot", name=quoted(seat), known=", ".join(bots.NAMES))
        return Entrant(class_name.lower())
    name = printable(seat.strip())
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the results
            found = getattr(_load(source), class_name, None)
    except MISHAPS as error:
        raise UserError("arena_cannot_load", bot=name, error=mishap(error)) from error
    return _own(name, found)


def _own(name: str, found: object) -> Entrant:
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise UserError("arena_not_a_bot", bot=name)
    try:
        signature = inspect.signature(found)
        takes_seed = "seed" in signature.parameters
        signature.bind(**({"seed": 0} if takes_seed else {}))
    except (TypeError, ValueError):
        raise UserError("arena_needs_arguments", bot=name) from None
    return Entrant(name, found, takes_seed)


def _load(source: str) -> ModuleType:
    # By way of sys.path, which worker processes inherit, and which finds the file's neighbours.
    file = Path(source).expanduser().absolute() if source.endswith(".py") else None
    if file and not file.is_file():
        raise ImportError(f"there is no file {source}")
    folder = str(file.parent if file else Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    importlib.invalidate_caches()
    module = importlib.import_module(file.stem if file else source)
    if file and not file.samefile(getattr(module, "__file__", None) or folder):
        raise ImportError(f"another module is already called {file.stem}: rename the file")
    return module


def mishap(error: BaseException) -> str:
    """An exception in one line, with the innermost line of the author's code that led to it."""
    words = printable(" ".join(str(error).split()))[:200]
    summary = f"{type(error).__name__}: {words}" if words else type(error).__name__
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        file = Path(frame.f_code.co_filename)
        ours = package == "unomesa" or package in sys.stdlib_module_names
        if not ours and file.suffix == ".py" and "site-packages" not in file.parts:
            return f"{summary} ({printable(file.name)}:{line})"
    return summary
