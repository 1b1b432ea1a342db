"""What a message must look like. A shape is JSON Schema, so it is also the API's description."""

from __future__ import annotations

import re
from typing import Any

from unomesa.engine.errors import quoted
from unomesa.rooms import CommandRefused

Shape = dict[str, Any]

FLAG: Shape = {"type": "boolean"}
BY_TYPE = "x-by-type"  # an index of a `oneOf`, which the description leaves out

_KINDS: dict[str, tuple[Any, str]] = {
    "string": (str, "text"),
    "integer": (int, "a whole number"),
    "boolean": (bool, "true or false"),
    "array": (list, "a list"),
    "object": (dict, "an object"),
}


def text(most: int, least: int = 0, pattern: str | None = None) -> Shape:
    """A string whose length is within these bounds."""
    shape = {"type": "string", "minLength": least, "maxLength": most}
    return shape | {"pattern": pattern} if pattern else shape


def number(least: int = 0, most: int = 2**53 - 1) -> Shape:
    """A whole one. "3" is not 3."""
    return {"type": "integer", "minimum": least, "maximum": most}


def one_of(*words: str) -> Shape:
    """Exactly one of these."""
    return {"type": "string", "enum": list(words)}


def list_of(item: Shape, most: int, least: int = 0) -> Shape:
    """A list of such items, whose length is within these bounds."""
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def optional(shape: Shape, default: object = None) -> Shape:
    """A field that may be left out, or be null."""
    return {"anyOf": [shape, {"type": "null"}], "default": default}


def fields(title: str, /, **shapes: Shape) -> Shape:
    """An object. A misspelt field is refused, not ignored."""
    required = [name for name, shape in shapes.items() if "default" not in shape]
    shape = {"title": title, "type": "object", "properties": shapes, "required": required}
    return shape | {"additionalProperties": False}


def by_type(title: str, shapes: dict[str, Shape]) -> Shape:
    """One of these objects: the one that its `type` names."""
    return {"title": title, "oneOf": list(shapes.values()), BY_TYPE: shapes}


def checked(shape: Shape, value: Any, name: str = "") -> Any:
    """The value, with every default filled in. Refuses one of another shape, naming the field."""
    if "default" in shape:
        return shape["default"] if value is None else checked(shape["anyOf"][0], value, name)
    if shapes := shape.get(BY_TYPE):
        named = value.get("type") if isinstance(value, dict) else None
        if not isinstance(named, str) or named not in shapes:
            raise _wrong("type", f"must be one of {', '.join(shapes)}")
        return checked(shapes[named], value, name)
    kind, wanted = _KINDS[shape["type"]]
    if type(value) is not kind:
        raise _wrong(name, "is missing" if value is None else f"must be {wanted}")
    if kind is str:
        _check_text(shape, value, name)
    elif kind is int and not shape["minimum"] <= value <= shape["maximum"]:
        raise _wrong(name, f"must be from {shape['minimum']} to {shape['maximum']}")
    elif kind is list:
        if not shape["minItems"] <= len(value) <= shape["maxItems"]:
            raise _wrong(name, f"must have {shape['minItems']} to {shape['maxItems']} items")
        return [checked(shape["items"], item, f"{name}.{at}") for at, item in enumerate(value)]
    elif kind is dict:
        return _checked_fields(shape, value, name)
    return value


def _check_text(shape: Shape, value: str, name: str) -> None:
    if "enum" in shape:
        if value not in shape["enum"]:
            raise _wrong(name, f"must be one of {', '.join(shape['enum'])}")
    elif not shape["minLength"] <= len(value) <= shape["maxLength"]:
        raise _wrong(name, f"must have {shape['minLength']} to {shape['maxLength']} characters")
    elif "pattern" in shape and not re.fullmatch(shape["pattern"], value):
        raise _wrong(name, f"must match {shape['pattern']}")


def _checked_fields(shape: Shape, value: dict[str, Any], name: str) -> dict[str, Any]:
    if (known := shape.get("properties")) is None:
        if len(value) > shape["maxProperties"]:
            raise _wrong(name, f"must have at most {shape['maxProperties']} keys")
        return value
    if not shape["additionalProperties"] and (unknown := value.keys() - known.keys()):
        raise _wrong(name, f"has no field {quoted(min(unknown))}")
    within = name and f"{name}."
    return {key: checked(field, value.get(key), within + key) for key, field in known.items()}


def _wrong(name: str, problem: str) -> CommandRefused:
    return CommandRefused("bad_request", detail=f"{name or 'the message'} {problem}")
