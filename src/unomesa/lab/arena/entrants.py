"""Who plays in the arena: one of our bots by name, or one of one's own."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import os
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from unomesa import bots
from unomesa.engine.errors import quoted
from unomesa.text import UserError, printable

BOT_ERRORS = (Exception, SystemExit)
"""What someone else's code can raise. Ctrl-C is not its fault."""

_RENAMED = "uno_bot_"  # begins the module's name, if the file's own will not do

BotSpec = str | bots.Bot | Callable[..., bots.Bot]
"""A name, a bot, or what makes one: a class, a `functools.partial` or a function."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A seat's bot. Unless it came ready-made, each game gets a new one, and so stands alone."""

    name: str
    make: Callable[..., bots.Bot] | None = None  # None for one of ours, or one not loaded here
    takes_seed: bool = False
    level: str = "your own"  # or the name that `bots.create` knows it by
    source: str = ""  # `module:Name` or a file, for the process that will load it

    @property
    def is_ours(self) -> bool:
        """Whether it is one of `bots.NAMES`."""
        return self.level in bots.NAMES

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


def enter(seat: BotSpec, name: str | None = None) -> Entrant:
    """Read `hard`, `module:Name`, `file.py` or `file.py:Name`, or take an object.

    Raises a UserError.
    """
    if not isinstance(seat, str):
        if not (callable(seat) or _chooses(seat)):
            raise TypeError(f"a seat is a bot, its name or what makes one, not {quoted(seat)}")
        return _own(_name_of(seat), seat)
    if not names_code(seat):
        if (level := seat.strip().lower()) not in bots.NAMES:
            raise UserError("arena_unknown_bot", name=quoted(seat), known=", ".join(bots.NAMES))
        return Entrant(level, level=level)
    name, (source, class_name) = name or printable(seat.strip()), _split(seat)
    try:
        module = _load(source)
        found = (
            _bots_in(module) if class_name is None else {name: getattr(module, class_name, None)}
        )
    except BOT_ERRORS as error:
        raise UserError("arena_cannot_load", bot=name, error=error_summary(error)) from error
    if not found:
        raise UserError("arena_no_bot_in_file", bot=name)
    if len(found) > 1:
        raise UserError("arena_several_bots", bot=name, names=printable(", ".join(found)))
    (bot,) = found.values()
    if not (_chooses(bot) or isinstance(bot, partial)):
        raise UserError("arena_not_a_bot", bot=name)
    return _own(name, bot)


def names_code(seat: str) -> bool:
    """Whether reading this seat would run a user's code."""
    return ":" in seat or _is_file(seat.strip())


def files_in(seat: str) -> list[Path] | None:
    """The Python files of a folder, or None if the seat is no folder. Raises a UserError."""
    folder = Path(os.path.expanduser(seat.strip()))  # noqa: PTH111 (never raises)
    if seat.strip().lower() in ("", *bots.NAMES) or not os.path.isdir(folder):  # noqa: PTH112
        return None
    files = [path for path in folder.glob("[!._]*") if _is_file(path.name)]
    if not files:
        raise UserError("arena_empty_folder", folder=printable(seat))
    return sorted(files, key=lambda path: (path.name.casefold(), path.name))


def renamed_files(entrants: Iterable[Entrant]) -> dict[str, Path]:
    """The modules that another process must `import_as` before it can unpickle these."""
    modules = {module for entrant in entrants for module in entrant.sources() if module}
    return {m.__name__: Path(str(m.__file__)) for m in modules if m.__name__.startswith(_RENAMED)}


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _split(seat: str) -> tuple[str, str | None]:
    source, _, class_name = seat.strip().rpartition(":")
    return (seat.strip(), None) if _is_file(seat.strip()) else (source, class_name)


def _bots_in(module: ModuleType) -> dict[str, Any]:
    """Its own classes, but for those that others build on; failing those, its objects."""
    public = {name: it for name, it in vars(module).items() if not name.startswith("_")}
    classes = {
        it: name
        for name, it in public.items()
        if isinstance(it, type) and _chooses(it) and it.__module__ == module.__name__
    }
    bases = {base for it in classes for base in it.__mro__[1:]}
    leaves = {name: it for it, name in classes.items() if it not in bases}
    objects = {
        name: it
        for name, it in public.items()
        if not isinstance(it, type | ModuleType)
        and _chooses(it.func if isinstance(it, partial) else it)
    }
    makeable = {name: it for name, it in leaves.items() if _takes_seed(it) is not None}
    return makeable or objects or leaves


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
    if (takes_seed := _takes_seed(found)) is None:
        raise UserError("arena_needs_arguments", bot=name)
    return Entrant(name, found, takes_seed)


def _takes_seed(maker: Any) -> bool | None:
    """None if it needs anything else."""
    try:
        signature = inspect.signature(maker)
        takes_seed = "seed" in signature.parameters.keys() - getattr(maker, "keywords", ())
        signature.bind(**({"seed": 0} if takes_seed else {}))
    except (TypeError, ValueError):
        return None
    return takes_seed


def _load(source: str) -> ModuleType:
    importlib.invalidate_caches()
    if not _is_file(source):
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.insert(0, here)  # worker processes inherit it
        return importlib.import_module(source)
    file = Path(source).expanduser().absolute()
    if not file.is_file():
        raise ImportError(f"there is no file {source}")
    if str(file.parent) not in sys.path:
        # For the file's neighbours. Last, so that one student's queue.py harms nobody.
        sys.path.append(str(file.parent))
    if _is_imported_by_its_name(file):
        return importlib.import_module(file.stem)
    return import_as(f"{_RENAMED}{zlib.crc32(os.fsencode(file)):08x}", file)


def import_as(name: str, file: Path) -> ModuleType:
    """A file, as the module of that name."""
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(file))
        spec = importlib.util.spec_from_file_location(name, file, loader=loader)
        assert spec is not None
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _is_imported_by_its_name(file: Path) -> bool:
    """Not so `random.py`, `ana.ruiz.py`, or the second of two that are called `bot.py`."""
    if "." in file.stem or file.stem == "__main__":
        return False
    spec = importlib.util.find_spec(file.stem)
    return bool(spec and spec.has_location and spec.origin and file.samefile(spec.origin))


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
