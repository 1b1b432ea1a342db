"""The names that docs/compatibility.md makes public, with their parameters, as JSON.

Usage: python -m harness.surface
"""

from __future__ import annotations

import inspect
import json
from collections.abc import Iterator
from importlib import import_module
from typing import Any

_PUBLIC = {  # "" is the module's whole `__all__`
    "unomesa": "",
    "unomesa.bots": "",
    "unomesa.protocol": "",
    "unomesa.records": "read_record verify replay BadFile WrongRecord",
    "unomesa.text": "explain",
    "unomesa.lab.arena": "run BotFailed",
    "unomesa.env": "env",
}


def surface() -> Iterator[tuple[str, object]]:
    """Each name and each member of a class, with its parameters if it can be called."""
    for path, names in _PUBLIC.items():
        module = import_module(path)
        for name in names.split() or module.__all__:
            yield from _described(f"{path}.{name}", getattr(module, name))


def _described(name: str, thing: Any) -> Iterator[tuple[str, object]]:
    ours = str(getattr(thing, "__module__", "")).startswith("unomesa")
    yield name, _parameters(thing) if ours and callable(thing) else None
    if inspect.ismodule(thing):
        members = [
            n for n, m in vars(thing).items() if getattr(m, "__module__", 0) == thing.__name__
        ]
    elif inspect.isclass(thing) and ours:
        members = sorted({*dir(thing), *getattr(thing, "__annotations__", ())})
    else:
        return
    for member in members:
        if not member.startswith("_"):
            yield from _described(f"{name}.{member}", getattr(thing, member, None))


def _parameters(thing: Any) -> list[tuple[str, str, str | None]] | None:
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # a class that is built as a dict or an exception is
        return None
    return [
        (p.name, p.kind.name, None if p.default is p.empty else repr(p.default)) for p in parameters
    ]


if __name__ == "__main__":
    print(json.dumps(dict(surface())))
