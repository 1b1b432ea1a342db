"""What a route is: an address, the shapes of what it takes, and the function that answers."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from unomesa.hosting.callers import Caller
from unomesa.hosting.shapes import Shape, checked

FILE: Shape = {"type": "string"}  # as a route's body: the bytes of a file, as it was saved


class File(NamedTuple):
    """A reply that is already written out. One with a name is for saving."""

    content: bytes
    media_type: str = "application/json"
    name: str | None = None
    rest: AsyncIterator[bytes] | None = None  # of one that is too long to hold

    async def chunks(self) -> AsyncIterator[bytes]:
        """The file's content, from its first chunk on."""
        yield self.content
        if self.rest:
            async for chunk in self.rest:
                yield chunk


@dataclass(frozen=True, slots=True)
class Route:
    """Its handler takes the caller and, by name, the table's `code`, the `body` and the query."""

    method: str
    path: str  # what follows /api
    handler: Callable[..., Awaitable[object]]
    reply: str | None = None  # its type's name in the API's description
    body: Shape | None = None
    query: Mapping[str, Shape] = field(default_factory=dict)

    async def answer(
        self, caller: Caller, code: str | None, query: Mapping[str, str], body: object
    ) -> object:
        """JSON-ready data, or a File. Raises CommandRefused or StoreDown."""
        given: dict[str, Any] = {
            name: checked(shape, _typed(shape, query.get(name)), name)
            for name, shape in self.query.items()
        }
        if code is not None:
            given["code"] = code
        if self.body is not None:
            given["body"] = body if self.body is FILE else checked(self.body, body, "")
        return await self.handler(caller, **given)


def _typed(shape: Shape, value: str | None) -> object:
    """A query has only text."""
    kind = shape.get("anyOf", [shape])[0]["type"]
    if kind == "boolean" and value:
        return {"true": True, "1": True, "false": False, "0": False}.get(value.lower(), value)
    is_number = kind == "integer" and re.fullmatch("[-+]?[0-9]{1,20}", value or "")
    return int(value) if value and is_number else value
