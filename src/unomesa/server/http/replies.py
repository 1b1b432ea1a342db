"""JSON replies, written without a pass through pydantic, and the bodies that it does read."""

from __future__ import annotations

from typing import Any

import orjson
from fastapi import Response
from pydantic import BaseModel, ConfigDict

from unomesa.protocol.state import Problem
from unomesa.rooms import CommandRefused

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused; nothing has changed"},
    503: {"model": Problem, "description": "The database is down or full; resend with the same id"},
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "1"},
}


class Body(BaseModel):
    """Of a route that only a server has. A misspelt field is refused, and "3" is not 3."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


def reply(data: object, status: int = 200) -> Response:
    """`data` as JSON."""
    return Response(orjson.dumps(data), status, _HEADERS.get(status), "application/json")


def refusal(refused: CommandRefused, lang: str) -> Response:
    """`{code, message}`, with the refusal's status."""
    return reply(refused.body(lang), refused.status)
