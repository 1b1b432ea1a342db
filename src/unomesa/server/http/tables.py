"""Opening a table, joining it and playing at it, by HTTP alone."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response

from unomesa.protocol.commands import Claim, Command, Deal, Join, MakeMove, NewTable
from unomesa.protocol.replies import RuleSet
from unomesa.protocol.state import State, Ticket
from unomesa.rooms import CommandRefused, Room
from unomesa.server.http import qr
from unomesa.server.http.callers import Call, Caller, Token, Visit, Visitor, be_present
from unomesa.server.http.replies import reply
from unomesa.server.runtime.node import Admit, player_of

router = APIRouter(prefix="/api/tables")

LONG_POLL_SECONDS = 25.0  # under the 30 s or 60 s at which proxies and clients give up
_Count = Annotated[int | None, Query(ge=0, lt=2**53)]


@router.post("", response_model=Ticket)
async def open_table(body: NewTable, caller: Caller) -> Response:
    """Opens a table, with you as its host."""
    limits = caller.node.limits
    limits.open_table(caller.address)
    ticket = await caller.node.open_table(body)
    limits.visited(caller.address, ticket["code"])
    return reply(ticket)


@router.post("/{code}/seats", response_model=Ticket)
async def join(code: str, body: Join, caller: Caller, token: Token) -> Response:
    """Takes a seat, or a place to watch from once the match has begun."""

    def sit(room: Room, new_token: str, now: float) -> None:
        beside = None if token is None else player_of(room, token)
        room.join(body.name, new_token, now, beside, from_afar=caller.from_afar)

    return await _admit(code, caller, token, body.id, ("join", body.name, token), sit)


@router.post("/{code}/claim", response_model=Ticket)
async def claim(code: str, body: Claim, caller: Caller) -> Response:
    """Trades a seat code for that player's new token, or asks to be an absent player."""
    if (body.seat_code is None) == (body.player is None):
        raise CommandRefused("bad_request", detail="seat_code | player")

    def take(room: Room, token: str, now: float) -> None:
        if body.player is not None:
            return room.come_back_as(body.player, token, now, from_afar=caller.from_afar)
        guesses, here = caller.node.limits.seat_codes, (caller.address, room.code)
        guesses.check(here)
        try:
            room.claim(body.seat_code or "", token, now)
        except CommandRefused:
            guesses.take(here)
            raise

    said = ("claim", body.player if body.seat_code is None else body.seat_code)
    return await _admit(code, caller, None, body.id, said, take, counted=body.seat_code is None)


async def _admit(
    code: str,
    caller: Call,
    token: str | None,
    id_: str | None,
    said: object,
    act: Admit,
    *,
    counted: bool = True,
) -> Response:
    node, table = caller.node, caller.table_named(code)
    here = caller.address, table.code

    def enter(room: Room, new_token: str, now: float) -> None:
        caller.check_reaches(room, token)
        if counted:
            node.limits.joins.check(here)
        act(room, new_token, now)
        if counted:
            node.limits.joins.take(here)

    with caller.guessing(table.code, token):
        return reply(await node.admit(table, id_, said, enter))


@router.get("/{code}", response_model=State)
async def state(visit: Visitor, after: _Count = None) -> Response:
    """The state as you may know it. With `after`, waits up to 25 s for one that is newer."""
    room = visit.room
    if after == room.seq and not visit.node.draining:
        room = await _wait(visit)
        visit.check_reaches(room, visit.token)
    player = None if visit.token is None else player_of(room, visit.token)
    return _state(visit, room, player, after)


@router.post("/{code}/deal", response_model=State)
async def deal(code: str, body: Deal, caller: Caller, token: Token) -> Response:
    """Starts the match or its next round."""
    return await _run(code, body, caller, token)


@router.post("/{code}/moves", response_model=State)
async def move(code: str, body: MakeMove, caller: Caller, token: Token) -> Response:
    """Makes a move, and answers once it is stored."""
    return await _run(code, body, caller, token)


@router.post("/{code}/commands", response_model=State)
async def command(code: str, body: Command, caller: Caller, token: Token) -> Response:
    """Runs any command, and answers once it is stored."""
    return await _run(code, body, caller, token)


@router.get("/{code}/rules", response_model=RuleSet)
async def rules(visit: Visitor) -> Response:
    """The rule set in force, explained."""
    return reply(visit.room.rule_set(visit.lang))


@router.get("/{code}/qr.svg", response_class=Response)
async def qr_code(visit: Visitor) -> Response:
    """A QR code of the table's link."""
    link = visit.link(f"/t/{visit.table.code}")
    return Response(qr.svg(link), media_type="image/svg+xml")


async def _run(code: str, body: Command, caller: Call, token: str | None) -> Response:
    node, table = caller.node, caller.table_named(code)
    node.limits.request(caller.address, token or caller.address)
    with caller.guessing(table.code, token):
        room = await table.read()
        caller.check_reaches(room, token)
        if token is not None and body.type != "leave":
            if room.player_of(token) is None:
                room = await table.read(fresh=True)
            room = await be_present(table, room, token)
        after = room.seq
        outcome = await node.command(table, token, body)
    # After `leave` the token is no one's, and the answer is a spectator's.
    player = outcome.room.player_of(token or "")
    return _state(caller, outcome.room, player, after, outcome.reply)


async def _wait(visit: Visit) -> Room:
    table, token = visit.table, visit.token
    if token is not None:
        table.presence.hold(token)
    try:
        await table.next_change(LONG_POLL_SECONDS)
    finally:
        if token is not None:
            table.presence.linger(token)
            table.presence.release(token)
    return await table.read()


def _state(
    caller: Call, room: Room, player: int | None, after: int | None, answer: object = None
) -> Response:
    now = caller.node.clock()
    state = room.state(player, caller.lang, now, after, full=True)
    return reply(state | caller.links(room) | ({} if answer is None else {"reply": answer}))
