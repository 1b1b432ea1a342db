"""The routes that only a server has: the choice of rules, QR codes, health and metrics."""

from __future__ import annotations

import asyncio
from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import Field

from unomesa import __version__
from unomesa.protocol.links import is_local
from unomesa.protocol.replies import Qr, RuleOptions
from unomesa.rooms import CommandRefused, rule_choices
from unomesa.server.http import qr
from unomesa.server.http.callers import Caller
from unomesa.server.http.pages import Asset
from unomesa.server.http.replies import Body, reply
from unomesa.server.store import Damaged, StoreDown

router = APIRouter()

HEALTH_SECONDS = 2.0


class QrQuery(Body):
    """A path of this server, in printable ASCII. A body keeps a seat code out of logs."""

    path: Annotated[str, Field(pattern=r"^/[!-~]*$", max_length=1200)]
    address: Annotated[str | None, Field(description="One of a reply's `addresses`")] = None


@router.get("/api/rules", response_model=RuleOptions)
async def choices(caller: Caller, request: Request) -> Response:
    """The presets, the values that each switch can take, the bots and the decks."""
    return _choices(caller.lang).answer(request)


@lru_cache(maxsize=16)
def _choices(lang: str) -> Asset:
    """Compressed, since every table's first load waits for it."""
    return Asset.of(orjson.dumps(rule_choices(lang)), "application/json")


@router.get("/api/tables/{code}/qr.svg", response_class=Response)
async def table_qr_code(code: str, caller: Caller) -> Response:
    """A QR code of the table's link, with its key if you have that."""
    links = caller.links((await caller.visit(code)).room)
    link = f"{links['link']}?key={links['key']}" if links["key"] else links["link"]
    return Response(qr.svg(link), media_type="image/svg+xml")


@router.post("/api/qr", response_model=Qr)
async def qr_code(body: QrQuery, caller: Caller) -> Response:
    """The full link to a path of this server, and its QR code."""
    caller.heavy()
    link, addresses = caller.link(body.path), caller.addresses()
    if body.address in addresses:
        link = f"http://{body.address}:{caller.runner.settings.port}{body.path}"
    elif body.address is not None:
        raise CommandRefused("bad_request", detail="address: not one of this server's addresses")
    picture = {"svg": await asyncio.to_thread(qr.svg, link), "rows": qr.rows(link)}
    return reply({"link": link, **picture, "addresses": addresses, "local": is_local(link)})


@router.get("/healthz")
async def health(caller: Caller) -> Response:
    """200 while the database answers and takes writes; otherwise 503."""
    node, journal = caller.runner, caller.runner.journal
    status = "draining" if node.draining else "store_down" if journal.trouble else "ok"
    try:
        async with asyncio.timeout(HEALTH_SECONDS):
            await journal.read(journal.store.setting, "version")
    except (StoreDown, Damaged, TimeoutError):
        status = "store_down"
    body = {"status": status, "version": __version__, "node": journal.node}
    return reply(body, 200 if status == "ok" else 503)


@router.get("/metrics", response_class=Response)
async def metrics(caller: Caller) -> Response:
    """This node's figures, for Prometheus."""
    node, figures = caller.runner, caller.runner.metrics
    figures.tables.set(len(node.tables))
    figures.stored.set(node.logs.count)
    figures.sockets.set(sum(len(table.viewers) for table in node.tables.values()))
    figures.store_up.set(node.journal.trouble is None)
    return Response(generate_latest(figures.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
