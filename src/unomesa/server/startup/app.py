"""The FastAPI application of one node."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from unomesa import __version__
from unomesa.rooms import CommandRefused
from unomesa.server.features import owner, sharing, table_files
from unomesa.server.http import backup, pages, service, socket, tables
from unomesa.server.http.callers import language
from unomesa.server.http.guard import Guard
from unomesa.server.http.openapi import DescribedApp
from unomesa.server.http.proxy import Forwarded
from unomesa.server.http.replies import REFUSALS, refusal
from unomesa.server.http.visitors import Visitors
from unomesa.server.runtime import housekeeping
from unomesa.server.runtime.node import Node
from unomesa.server.store import Damaged, StoreDown


def create_app(node: Node) -> FastAPI:
    """Every route, with the node's housekeeping running for as long as the application does."""
    app = DescribedApp(
        title="unomesa",
        version=__version__,
        lifespan=lambda _: housekeeping.running(node),
        docs_url=None,  # those pages load scripts from elsewhere
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.node = node
    app.router.add_websocket_route(socket.PATH, socket.serve)
    for router in (
        tables.router,
        table_files.router,
        sharing.router,
        owner.router,
        service.router,
        backup.router,
        pages.router,
    ):
        app.include_router(router, responses=REFUSALS)
    for kind in (CommandRefused, StoreDown, Damaged, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(pages.Forgiving)
    app.add_middleware(Guard, public_url=node.settings.public_url)
    app.add_middleware(Forwarded, trusted_hosts=node.settings.trusted_proxies)
    app.add_middleware(Visitors, tunnel=node.tunnel)  # the outermost
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    """Every way of saying no has one shape."""
    match error:
        case CommandRefused():
            refused = error
        case RequestValidationError():
            refused = _unreadable(error.errors()[0])
        case HTTPException(status_code=404):
            refused = CommandRefused("not_found")
        case HTTPException(status_code=405):
            refused = CommandRefused("bad_method")
        case HTTPException():
            refused = CommandRefused("bad_request", detail=error.detail)
        case _:
            refused = CommandRefused("unavailable")
    if refused.status == 404 and pages.wants_page(request):
        return pages.not_found(request)
    response = refusal(refused, language(request))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _unreadable(problem: Mapping[str, Any]) -> CommandRefused:
    """Names the field that pydantic found wrong."""
    field = ".".join(str(part) for part in problem["loc"] if part != "body")
    detail = f"{field[:60] or 'the body'}: {problem['msg']}"
    return CommandRefused("bad_request", detail="".join(filter(str.isprintable, detail[:300])))
