"""The server's routes that a single device needs, with the same replies.

Only our own page asks, so nothing here checks a request's shape.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.coaching import replays
from unomesa.rooms import (
    CommandRefused,
    Room,
    Stored,
    coach,
    describe_rules,
    finished_rounds,
    record_of,
    ruling,
    shuffles_of,
)
from unomesa.rooms.results import spreadsheet
from unomesa.rooms.results.standings import RECENT_MATCHES
from unomesa.site.store import DeviceRefused, Store
from unomesa.site.table import Table, player_of

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Request:
    """What the page asked, beside its path."""

    query: dict[str, str]
    body: Json
    token: str | None
    lang: str
    now: float
    file: bytes = b""

    def number(self, name: str) -> int | None:
        """One in the query, if it is there."""
        return int(self.query[name]) if name in self.query else None


def without_table(route: str, asked: Request) -> object:
    """The reply of `/api/ROUTE`."""
    match route:
        case "rules":
            return describe_rules(asked.lang, **asked.body)
        case "rulings":
            return ruling(asked.lang, **asked.body)
        case "guide":
            return coach.lesson(asked.body["moves"], asked.lang)
        case "records/replay" | "records/review":
            return _opened(route.removeprefix("records/"), asked.file, asked)
    raise DeviceRefused("needs_server")


async def at_table(route: str, table: Table, store: Store, asked: Request) -> object:
    """The reply of `/api/tables/CODE/ROUTE`."""
    if route in ("seats", "claim"):
        return await table.change(lambda room, now: _admit(room, asked, now))
    room, lang, match = await table.read(), asked.lang, asked.number("match")
    player = room.player_of(asked.token or "")
    match route:
        case "":
            return room.state(player, lang, asked.now, None)
        case "rules":
            return room.rule_set(lang)
        case "hint":
            return coach.hint(room, player, lang)
        case "moves":
            return {"moves": room.moves(player, lang)}
        case "record":
            return record_of(*await _match(room, store, match))
        case "replay" | "review":
            return _opened(route, record_of(*await _match(room, store, match)).encode(), asked)
        case "shuffles":
            played = finished_rounds(*await _match(room, store, match))
            return shuffles_of(*played, asked.number("round"))
        case "standings" | "standings.csv" | "league":
            past = await store.summaries(table.code)
            return _totals(route, await table.read(), past, asked)
        case "delete":
            if player_of(room, asked.token) != room.host:
                raise CommandRefused("not_host")
            await store.delete(table.code)
            for viewer in list(table.viewers):
                table.close(viewer, "no_such_table")
            return {"backup_days": 0}
    raise DeviceRefused("needs_server")


def ticket(room: Room, token: str) -> Json:
    """A request's id is random and never leaves the device, so it serves as the token."""
    player = player_of(room, token)
    return {"code": room.code, "seat": room.seat_of(player), "token": token, "player": player}


def _admit(room: Room, asked: Request, now: float) -> Json:
    body, token = asked.body, asked.body["id"]
    if room.player_of(token) is None:
        if "name" in body:
            beside = None if asked.token is None else player_of(room, asked.token)
            room.join(body["name"], token, now, beside)
        else:
            room.come_back_as(body.get("player", -1), token, now)
    return ticket(room, token)


async def _match(room: Room, store: Store, number: int | None) -> tuple[list[Stored], int]:
    latest, span = room.latest_match()
    wanted = latest if number is None else number
    if wanted != latest or not span:
        span = (await store.filed(room.code)).get(wanted, {}).get("span")
    if not span:
        raise CommandRefused("no_record")
    return await store.read(room.code, *span), wanted


def _opened(route: str, record: bytes, asked: Request) -> Json:
    with coach.opening_record():
        if route == "replay":
            return replays.replay_of(record, asked.number("round"), asked.lang)
        return replays.review_of(
            record, asked.number("round"), int(asked.query["seat"]), asked.lang
        )


def _totals(route: str, room: Room, past: list[Json], asked: Request) -> object:
    if route == "standings":
        return room.standings(past[-RECENT_MATCHES:])
    if route == "standings.csv":
        matches = [*past, *room.standings()["matches"]]
        return spreadsheet.heading(asked.lang) + spreadsheet.rows(matches)
    league, period = room.league(asked.number("utc_offset") or 0), asked.query.get("period", "")
    return league.report(past, period, asked.now, asked.number("before")) | {"backup_days": 0}
