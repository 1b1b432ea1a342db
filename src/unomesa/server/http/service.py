"""The routes that need no table: rule sets, QR codes, health and metrics."""

from __future__ import annotations

import asyncio
from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import Field

from unomesa import __version__
from unomesa.protocol.commands import Argument, Body, RulesQuery
from unomesa.protocol.links import is_local
from unomesa.protocol.replies import Qr, RuleOptions, RuleSet, Verdict
from unomesa.rooms import CommandRefused, describe_rules, rule_choices, ruling
from unomesa.server.http import qr
from unomesa.server.http.callers import Caller
from unomesa.server.http.pages import Asset
from unomesa.server.http.replies import reply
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


@router.post("/api/rules", response_model=RuleSet)
async def explain_rules(body: RulesQuery, caller: Caller) -> Response:
    """A rule set explained, from its switches or from its file."""
    return reply(describe_rules(caller.lang, **vars(body)))


@router.post("/api/rulings", response_model=Verdict)
async def settle_argument(body: Argument, caller: Caller) -> Response:
    """Whether a card may be played on another under some rules, and what happens."""
    caller.node.limits.request(caller.address, (caller.address, "rulings"))
    return reply(ruling(caller.lang, **vars(body)))


@router.post("/api/qr", response_model=Qr)
async def qr_code(body: QrQuery, caller: Caller) -> Response:
    """The full link to a path of this server, and its QR code."""
    caller.heavy()
    link, addresses = caller.link(body.path), caller.addresses()
    if body.address in addresses:
        link = f"http://{body.address}:{caller.node.settings.port}{body.path}"
    elif body.address is not None:
        raise CommandRefused("bad_request", detail="address: not one of this server's addresses")
    picture = {"svg": await asyncio.to_thread(qr.svg, link), "rows": qr.rows(link)}
    return reply({"link": link, **picture, "addresses": addresses, "local": is_local(link)})


@router.get("/healthz")
async def health(caller: Caller) -> Response:
    """200 while the database answers and takes writes; otherwise 503."""
    node, journal = caller.node, caller.node.journal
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
    node, figures = caller.node, caller.node.metrics
    figures.tables.set(len(node.tables))
    figures.stored.set(node.stored)
    figures.sockets.set(sum(len(table.viewers) for table in node.tables.values()))
    figures.store_up.set(node.journal.trouble is None)
    return Response(generate_latest(figures.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
