"""JSON replies, written without a pass through pydantic."""

from __future__ import annotations

from typing import Any

import orjson
from fastapi import Response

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


def reply(data: object, status: int = 200) -> Response:
    """`data` as JSON."""
    return Response(orjson.dumps(data), status, _HEADERS.get(status), "application/json")


def refusal(refused: CommandRefused, lang: str) -> Response:
    """`{code, message}`, with the refusal's status."""
    return reply(refused.body(lang), refused.status)
