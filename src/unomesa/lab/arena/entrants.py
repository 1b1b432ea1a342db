"""Who plays in the arena: one of our bots by name, or one of one's own."""

from __future__ import annotations

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from unomesa import bots
from unomesa.engine.errors import quoted
from unomesa.text import UserError, printable

BOT_ERRORS = (Exception, SystemExit)
"""What someone else's code can raise. Ctrl-C is not its fault."""


BotSpec = str | bots.Bot | Callable[..., bots.Bot]
"""A name, a bot, or what makes one: a class, a `functools.partial` or a function."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A seat's bot. Unless it came ready-made, each game gets a new one, and so stands alone."""

    name: str
    make: Callable[..., bots.Bot] | None = None  # None for one of ours
    takes_seed: bool = False
    level: str = "your own"  # or the name that `bots.create` knows it by

    def renamed(self, name: str) -> Entrant:
        """The same bot, under another name in the results."""
        return replace(self, name=name)

    def create(self, seed: int) -> bots.Bot:
        """The bot for one game."""
        if self.make is None:
            return bots.create(self.level, seed)
        return self.make(seed=seed) if self.takes_seed else self.make()

    def sources(self) -> set[ModuleType | None]:
        """The modules that its code is in."""
        parts: list[object] = [self.make] if self.make else []
        for part in parts:
            if isinstance(part, partial):
                parts += part.func, *part.args, *part.keywords.values()
        return set(map(inspect.getmodule, parts))


def enter(seat: BotSpec) -> Entrant:
    """Read `hard`, `module:Name` or `file.py:Name`, or take an object. Raises a UserError."""
    if not isinstance(seat, str):
        if not (callable(seat) or _chooses(seat)):
            raise TypeError(f"a seat is a bot, its name or what makes one, not {quoted(seat)}")
        return _own(_name_of(seat), seat)
    source, colon, class_name = seat.strip().rpartition(":")
    if not colon:
        if class_name.lower() not in bots.NAMES:
            raise UserError("arena_unknown_bot", name=quoted(seat), known=", ".join(bots.NAMES))
        return Entrant(class_name.lower(), level=class_name.lower())
    name = printable(seat.strip())
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the results
            found = getattr(_load(source), class_name, None)
    except BOT_ERRORS as error:
        raise UserError("arena_cannot_load", bot=name, error=error_summary(error)) from error
    if not (_chooses(found) or isinstance(found, partial)):
        raise UserError("arena_not_a_bot", bot=name)
    return _own(name, found)


def _chooses(found: object) -> bool:
    return callable(getattr(found, "choose", None))


def _name_of(seat: Any) -> str:
    if isinstance(seat, partial):
        given = [*map(_brief, seat.args), *(f"{k}={_brief(v)}" for k, v in seat.keywords.items())]
        return f"{_name_of(seat.func).rpartition(':')[2]}({', '.join(given)})"
    if isinstance(seat, type) or inspect.isroutine(seat):
        return f"{seat.__module__}:{seat.__name__}"
    name = getattr(seat, "name", None)
    return printable(name) if isinstance(name, str) else type(seat).__name__


def _brief(value: object) -> str:
    plain = isinstance(value, str | int | float | Path)
    return printable(str(value)).replace(":", "")[-30:] if plain else type(value).__name__


def _itself(bot: bots.Bot) -> bots.Bot:
    return bot


def _own(name: str, found: Any) -> Entrant:
    if _chooses(found) and not isinstance(found, type):
        return Entrant(name, partial(_itself, found))
    maker = found.func if isinstance(found, partial) else found
    if isinstance(maker, type) and not _chooses(maker):
        raise UserError("arena_not_a_bot", bot=name)
    try:
        signature = inspect.signature(found)
        takes_seed = "seed" in signature.parameters.keys() - getattr(found, "keywords", ())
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


def error_summary(error: BaseException) -> str:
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
