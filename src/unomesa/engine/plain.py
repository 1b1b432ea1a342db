"""Frozen dataclasses to JSON-ready data and back, following their annotations."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from unomesa.engine.cards import Card

T = TypeVar("T")
Convert = Callable[[Any], Any]


def to_plain(value: Any) -> dict[str, Any]:
    """A dataclass's fields, with cards and colours in their notation, less any at its default."""
    return {
        name: write(item)
        for name, write, _, default in _plan(value.__class__)
        if (item := getattr(value, name)) != default
    }


def from_plain(kind: type[T], data: dict[str, Any]) -> T:
    """The `kind` that `to_plain` wrote."""
    plan = _plan(kind)  # type: ignore[arg-type]
    return kind(**{n: read(data[n]) for n, _, read, usual in plan if n in data or usual is MISSING})


@cache
def _plan(kind: type) -> list[tuple[str, Convert, Convert, object]]:
    hints = get_type_hints(kind)
    return [(field.name, *_converters(hints[field.name]), field.default) for field in fields(kind)]


def _converters(hint: Any) -> tuple[Convert, Convert]:
    """How to write, and how to read, a value with this annotation."""
    if hint is Card:
        return (lambda card: card.text), Card.parse
    if get_origin(hint) is tuple:
        write, read = _converters(get_args(hint)[0])
        return (lambda items: list(map(write, items))), (lambda items: tuple(map(read, items)))
    if get_origin(hint) is UnionType:  # always `X | None`
        write, read = _converters(get_args(hint)[0])
        return _optional(write), _optional(read)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return str, hint
    if isinstance(hint, type) and is_dataclass(hint):
        return to_plain, lambda data: from_plain(hint, data)
    return _unchanged, _unchanged


def _optional(convert: Convert) -> Convert:
    return lambda value: None if value is None else convert(value)


def _unchanged(value: T) -> T:
    return value
