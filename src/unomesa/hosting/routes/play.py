"""Opening a table, joining it and playing at it, by requests alone."""

from __future__ import annotations

from unomesa.hosting.callers import Caller
from unomesa.hosting.keys import BY_CODE_ALONE
from unomesa.hosting.runner import Admit, player_of
from unomesa.hosting.table import Table
from unomesa.rooms import CommandRefused, Json, Room, coach

LONG_POLL_SECONDS = 25.0  # under the 30 s or 60 s at which proxies and clients give up


async def open_table(caller: Caller, body: Json) -> Json:
    """Opens a table, with you as its host."""
    limits = caller.runner.limits
    limits.open_table(caller.address)
    ticket = await caller.runner.open_table(body)
    limits.visited(caller.address, ticket["code"])
    return ticket


async def join(caller: Caller, code: str, body: Json) -> Json:
    """Takes a seat, or a place to watch from once the match has begun."""

    def sit(room: Room, token: str, now: float) -> None:
        beside = None if caller.token is None else player_of(room, caller.token)
        room.entrance.join(body["name"], token, now, beside, invited=caller.is_invited(room))

    return await _admit(caller, code, body["id"], ("join", body["name"], caller.token), sit)


async def claim(caller: Caller, code: str, body: Json) -> Json:
    """Trades a seat code for that player's new token, or asks to be an absent player."""
    seat_code, player = body["seat_code"], body["player"]
    if (seat_code is None) == (player is None):
        raise CommandRefused("bad_request", detail="give either seat_code or player")
    caller.show_token(None)

    def take(room: Room, token: str, now: float) -> None:
        if player is not None:
            return room.entrance.come_back_as(player, token, now, invited=caller.is_invited(room))
        guesses, here = caller.runner.limits.seat_codes, (caller.address, room.code)
        guesses.check(here)
        try:
            room.entrance.claim(seat_code, token, now)
        except CommandRefused:
            guesses.take(here)
            raise

    said = ("claim", player if seat_code is None else seat_code)
    return await _admit(caller, code, body["id"], said, take, counted=seat_code is None)


async def state(caller: Caller, code: str, after: int | None) -> Json:
    """The state as you may know it. With `after`, waits up to 25 s for one that is newer."""
    table, room, player = await caller.visit(code)
    if after == room.seq and not caller.runner.platform.tasks.stopping:
        screens = room.attendance.generation(None)
        room = await _wait(table, caller.token)
        caller.check_reaches(room)
        if caller.token is not None:
            player = player_of(room, caller.token)
        elif room.attendance.generation(None) != screens:  # the host has sent them away meanwhile
            caller.check_may_watch(room)
    return _state(caller, room, player, after)


async def command(caller: Caller, code: str, body: Json) -> Json:
    """Runs any command, and answers once it is stored."""
    runner, table, token = caller.runner, caller.table_named(code), caller.token
    runner.limits.request(caller.address, token or caller.address)
    with caller.guessing(table.code):
        room = await table.read()
        caller.check_reaches(room)
        if token is not None and body["type"] != "leave":
            if room.player_of(token) is None:
                room = await table.read(fresh=True)
            room = await caller.be_present(table, room)
        after = room.seq
        outcome = await runner.command(table, token, body)
    room = outcome.room
    player = room.player_of(token or "")
    answer = _state(caller, room, player, after)
    if player is None:  # they have left, and get a spectator's last look
        if not (outcome.stored or room.entrance.lets_watch(None)):
            raise CommandRefused("bad_token")
        answer["watch_code"] = None
    return answer if outcome.reply is None else answer | {"reply": outcome.reply}


async def deal(caller: Caller, code: str, body: Json) -> Json:
    """Starts the match or its next round."""
    return await command(caller, code, body)


async def move(caller: Caller, code: str, body: Json) -> Json:
    """Makes a move, and answers once it is stored."""
    return await command(caller, code, body)


async def hint(caller: Caller, code: str) -> Json:
    """A move and the reason for it, from your seat's view alone."""
    _, room, player = await caller.visit(code)
    return coach.hint(room, player, caller.lang)


async def round_moves(caller: Caller, code: str) -> Json:
    """This round's moves in words, as your seat saw them."""
    _, room, player = await caller.visit(code)
    return {"moves": room.reports.moves(player, caller.lang)}


async def _admit(
    caller: Caller, code: str, id_: str | None, said: object, admit: Admit, *, counted: bool = True
) -> Json:
    runner, table = caller.runner, caller.table_named(code)
    joins, here = runner.limits.joins, (caller.address, table.code)

    def enter(room: Room, token: str, now: float) -> None:
        caller.check_reaches(room)
        if counted:
            joins.check(here)
        admit(room, token, now)
        if counted:
            joins.take(here)

    with caller.guessing(table.code):
        mark = "" if caller.is_invited(await table.read()) else BY_CODE_ALONE
        token = mark + runner.keys.token(table.code, id_)
        return await runner.admit(table, token, runner.keys.receipt(id_, said), enter)


async def _wait(table: Table, token: str | None) -> Room:
    if token is not None:
        table.presence.hold(token)
    try:
        await table.next_change(LONG_POLL_SECONDS)
    finally:
        if token is not None:
            table.presence.linger(token)
            table.presence.release(token)
    return await table.read()


def _state(caller: Caller, room: Room, player: int | None, after: int | None) -> Json:
    now = caller.runner.clock()
    return room.state(player, caller.lang, now, after, full=True) | caller.links(room)
