"""A browser's copy of its seats and rule sets, in cookies that outlive Safari's seven days.

The server stores nothing. A cookie has no `Path`, so it is sent only to its own route's folder,
under any proxy's prefix.
"""

from __future__ import annotations

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Body, Cookie, Request, Response

from unomesa.rooms import CommandRefused
from unomesa.server.http.replies import reply

router = APIRouter(prefix="/api/backup/{key}", include_in_schema=False)

Key = Literal["tables", "rules"]
MOST_BYTES = 3000  # in base64, just under the 4,096 that browsers allow a cookie
LIFE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


@router.post("/copy")
async def keep(key: Key, items: Annotated[list[Any], Body()], request: Request) -> Response:
    """Hands a list back as a cookie."""
    text = await request.body()
    if len(text) > MOST_BYTES:
        raise CommandRefused("too_large", kilobytes=MOST_BYTES // 1000)
    response = reply({})
    response.set_cookie(
        "unomesa",
        urlsafe_b64encode(text).decode().rstrip("="),
        LIFE_SECONDS,
        path=None,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
    return response


@router.get("/copy")
async def recall(key: Key, unomesa: Annotated[str, Cookie()] = "") -> Response:
    """The list in the cookie, or an empty one."""
    try:
        items = orjson.loads(urlsafe_b64decode(unomesa + "=="))
    except ValueError:
        items = []
    response = reply(items if isinstance(items, list) else [])
    response.headers["Cache-Control"] = "no-store"
    return response
