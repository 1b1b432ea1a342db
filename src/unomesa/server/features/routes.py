"""Records, hints, replays and standings. docs/game-night.md describes their replies."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response
from pydantic import BaseModel, Field

from unomesa.coaching import guide, replays
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.protocol import replies
from unomesa.rooms import CommandRefused, coach, finished_rounds, record_of, shuffles_of
from unomesa.rooms.results import spreadsheet
from unomesa.server.features.history import history_of
from unomesa.server.features.workers import Busy, WorkerQueue
from unomesa.server.http.callers import Call, Caller, Visit, Visitor
from unomesa.server.http.replies import reply

_Number = Annotated[int | None, Query(ge=1, lt=2**31)]
_Seat = Annotated[int, Query(ge=0, lt=MAX_PLAYERS)]
_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


class Lesson(BaseModel):
    """The learner's moves so far."""

    moves: list[str] = Field(default=[], max_length=guide.MOST_MOVES)


@asynccontextmanager
async def _queues(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
    # One each, so that a replay, which is quick, never waits behind reviews.
    queues = {replays.replay_of: WorkerQueue(), replays.review_of: WorkerQueue()}
    try:
        yield {"queues": queues}
    finally:
        for queue in queues.values():
            await queue.close()


router = APIRouter(prefix="/api", lifespan=_queues)


@router.get("/tables/{code}/record", response_class=Response)
async def record(
    request: Request, visit: Visitor, match: Annotated[int | None, Query(ge=0, lt=2**53)] = None
) -> Response:
    """The finished rounds of the latest match, or of the one named, as `uno verify` reads them."""
    headers = {"Content-Disposition": f'attachment; filename="uno-{visit.table.code}.jsonl"'}
    text = await _record(request, visit, match)
    return Response(text, headers=headers, media_type="application/jsonl; charset=utf-8")


@router.get("/tables/{code}/hint", response_model=replies.Hint)
async def hint(visit: Visitor) -> Response:
    """A move and the reason for it, from your seat's view alone."""
    return reply(coach.hint(visit.room, visit.player, visit.lang))


@router.get("/tables/{code}/moves", response_model=replies.RoundMoves)
async def round_moves(visit: Visitor) -> Response:
    """This round's moves in words, as your seat saw them."""
    return reply({"moves": visit.room.moves(visit.player, visit.lang)})


@router.get("/tables/{code}/replay", response_model=replies.Replay)
async def replay(
    request: Request, visit: Visitor, match: _Number = None, round: _Number = None
) -> Response:
    """A finished round, step by step, with every hand."""
    return await _worked(
        request, visit, replays.replay_of, await _record(request, visit, match), round
    )


@router.get("/tables/{code}/review", response_model=replies.Review)
async def review(
    request: Request, visit: Visitor, seat: _Seat, match: _Number = None, round: _Number = None
) -> Response:
    """The decisions of one seat that mattered most in a finished round."""
    record = await _record(request, visit, match)
    return await _worked(request, visit, replays.review_of, record, round, seat)


@router.post("/records/replay", response_model=replies.Replay, openapi_extra=_FILE)
async def replay_file(request: Request, caller: Caller, round: _Number = None) -> Response:
    """As a table's replay, of the record file in the body."""
    caller.heavy()
    return await _worked(request, caller, replays.replay_of, await request.body(), round)


@router.post("/records/review", response_model=replies.Review, openapi_extra=_FILE)
async def review_file(
    request: Request, caller: Caller, seat: _Seat, round: _Number = None
) -> Response:
    """As a table's review, of the record file in the body."""
    caller.heavy()
    return await _worked(request, caller, replays.review_of, await request.body(), round, seat)


@router.get("/tables/{code}/shuffles", response_model=replies.OpenedShuffles)
async def shuffles(
    request: Request, visit: Visitor, match: _Number = None, round: _Number = None
) -> Response:
    """A finished round's shuffles, and all that they derive from."""
    visit.heavy()
    played = await history_of(request).match(visit.room, match, finished_rounds)
    return reply(shuffles_of(*played, round))


@router.get("/tables/{code}/standings", response_model=replies.Standings)
async def standings(request: Request, visit: Visitor) -> Response:
    """Who has won what at this table, and the scores of its last 30 matches."""
    past = await history_of(request).recent(visit.table.code)
    return reply((await visit.table.read()).standings(past))


@router.get("/tables/{code}/standings.csv", response_class=Response)
async def standings_csv(request: Request, visit: Visitor) -> Response:
    """Each player's score after each round, for a spreadsheet."""
    headers = {"Content-Disposition": f'attachment; filename="uno-{visit.room.code}.csv"'}
    going_on = spreadsheet.rows(visit.room.standings()["matches"])
    visit.heavy()
    pages = await history_of(request).every(visit.table.code, spreadsheet.rows)
    text = "".join([spreadsheet.heading(visit.lang), *pages, going_on])
    return Response(text, headers=headers, media_type="text/csv; charset=utf-8")


@router.post("/guide")
async def guided_round(body: Lesson, caller: Caller) -> Response:
    """What follows these moves in the guided round."""
    caller.node.limits.request(caller.address, (caller.address, "guide"))
    return reply(coach.lesson(body.moves, caller.lang))


async def _record(request: Request, visit: Visit, match: int | None) -> bytes:
    visit.heavy()
    return (await history_of(request).match(visit.room, match, record_of)).encode()


async def _worked(
    request: Request, caller: Call, job: Callable[..., object], record: bytes, *args: object
) -> Response:
    try:
        with coach.opening_record():
            answer = await request.state.queues[job].answer(job, record, *args, caller.lang)
    except Busy:
        raise CommandRefused("slow_down") from None
    return Response(answer, media_type="application/json")
