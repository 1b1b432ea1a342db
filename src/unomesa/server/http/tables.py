"""`hosting`'s routes, over HTTP."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Send

from unomesa.hosting.logs import StoreDown
from unomesa.hosting.routes import ROUTES
from unomesa.hosting.routes.base import FILE, File, Route
from unomesa.rooms import CommandRefused
from unomesa.server.http.callers import Caller
from unomesa.server.http.openapi import REPLIES, described
from unomesa.server.http.replies import reply

router = APIRouter(prefix="/api")


class _Download(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        """If it cannot be finished, the connection is cut: half a file must not look whole."""
        with suppress(CommandRefused, StoreDown):
            await super().stream_response(send)


def _endpoint(route: Route) -> Callable[[Request, Caller], Awaitable[Response]]:
    async def endpoint(request: Request, caller: Caller) -> Response:
        body: Any = await request.body() if route.body else None
        if route.body and route.body is not FILE:
            body = orjson.loads(body or "{}")  # the guard has seen that it is JSON
        code = request.path_params.get("code")
        answer = await route.answer(caller, code, request.query_params, body)
        if not isinstance(answer, File):
            return reply(answer)
        saving = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
        if answer.rest:
            return _Download(answer.chunks(), 200, saving, answer.media_type)
        return Response(answer.content, 200, saving if answer.name else None, answer.media_type)

    return endpoint


for _route in ROUTES:
    router.add_api_route(
        _route.path,
        _endpoint(_route),
        methods=[_route.method],
        name=_route.handler.__name__,
        description=_route.handler.__doc__,
        response_model=REPLIES[_route.reply] if _route.reply else None,
        openapi_extra=described(_route),
    )
