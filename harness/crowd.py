"""The load generator: tables of four sockets that play real games, and outlast a server's death."""

from __future__ import annotations

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any

import orjson

from harness.patches import patched
from harness.wire import LOOPBACK, Wire

SEATS = 4
RETRY_SECONDS = 0.1
AS_OUR_PAGE = {"patches": True}


@dataclass
class Tally:
    """What all the tables have seen since it was made."""

    delays: list[float] = field(default_factory=list)  # from a move sent to all four seeing it
    messages: int = 0
    states: int = 0
    state_bytes: int = 0
    resent: int = 0


@dataclass
class Crowd:
    """Many tables, and how they behave."""

    ports: Sequence[int]
    interval: float = 0.0  # between one table's moves; 0 is as fast as the server goes
    patches: bool = True  # as our own page asks; the first release's server has none
    may_deal: Callable[[dict[str, Any]], bool] = lambda state: True
    tables: list[Table] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    paused: bool = False
    over: bool = False

    def keep_pace(self, interval: float) -> None:
        """From now on each table moves this often, on a beat of its own."""
        self.interval = interval
        for table in self.tables:
            table.next_at = time.perf_counter() + table.rng.random() * interval
        self.resume()

    def resume(self) -> None:
        """Lets every table send its next command."""
        self.paused = False
        for table in self.tables:
            table.step()

    async def until(self, condition: Callable[[], bool], seconds: float = 120) -> None:
        """Lets the tables play until something is true. Raises TimeoutError if it never is."""
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110 (it is any condition, so there is no event)
                await asyncio.sleep(0.02)


class Player:
    """One seat's socket. It comes back by itself, to any node."""

    def __init__(self, table: Table, token: str) -> None:
        self.table, self.token = table, token
        self.state: dict[str, Any] = {"seq": 0}
        self.wire: Wire | None = None
        self._connecting: asyncio.Task[None] | None = None

    def connect(self, delay: float = 0.0) -> None:
        """Keeps trying until the run is over."""
        self.wire = None
        self._connecting = asyncio.create_task(self._connect(delay))

    async def _connect(self, delay: float) -> None:
        table = self.table
        await asyncio.sleep(delay)
        if not table.crowd.over:
            wire = Wire(self._greet, self._hear, lambda: self.connect(RETRY_SECONDS))
            try:
                await wire.connect(table.rng.choice(table.crowd.ports), table.path)
            except OSError:
                self.connect(RETRY_SECONDS)

    def _greet(self, wire: Wire) -> None:
        self.wire = wire
        hello = {"type": "hello", "token": self.token, "after": self.state["seq"] or None}
        wire.send(orjson.dumps(hello | (AS_OUR_PAGE if self.table.crowd.patches else {})))
        self.table.resend(self)

    def _hear(self, text: bytes) -> None:
        message, tally = orjson.loads(text), self.table.crowd.tally
        tally.messages += 1
        if message["type"] in ("state", "patch"):
            state = message.get("state") or patched(self.state, message)
            if state["seq"] < self.state["seq"]:
                self.table.faults.append(f"seq {self.state['seq']} was shown, and then lost")
            self.state = state
            tally.states += 1
            tally.state_bytes += len(text)
        else:
            self.table.answered(self, message)
        self.table.step()


class Table:
    """Sends a command once all four seats have seen the one before."""

    def __init__(self, crowd: Crowd, code: str, tokens: Sequence[str], seed: int) -> None:
        self.crowd, self.code, self.rng = crowd, code, random.Random(seed)
        self.path = f"/api/tables/{code}/socket"
        self.players = [Player(self, token) for token in tokens]
        self.acknowledged: dict[int, list[tuple[int, str]]] = defaultdict(list)  # by match
        self.faults: list[str] = []
        self.idle = False  # waiting for `may_deal`
        self._unanswered: tuple[Player, dict[str, Any]] | None = None
        self._sent = self._must_see = 0
        self._moved_at: float | None = None
        self.next_at = time.perf_counter() + self.rng.random() * crowd.interval
        self._resting = False

    def step(self) -> None:
        """Sends the next command, if it is time."""
        seq = self.players[0].state["seq"]
        if self._unanswered or self._resting or seq < max(self._must_see, 1) or self.crowd.over:
            return
        if self.crowd.paused or any(player.state["seq"] != seq for player in self.players):
            return
        now = time.perf_counter()
        if self._moved_at is not None:
            self.crowd.tally.delays.append(now - self._moved_at)
            self._moved_at = None
        if now < self.next_at - 0.002:
            self._resting = True
            asyncio.get_running_loop().call_later(self.next_at - now, self._wake)
        elif choice := self._choose():
            self._sent += 1
            self._unanswered = (choice[0], choice[1] | {"id": f"{self.code}-{self._sent}"})
            if choice[1]["type"] == "move":
                self._moved_at = now
                if interval := self.crowd.interval:  # on its own beat, however late this one was
                    self.next_at += interval * (1 + max(now - self.next_at, 0) // interval)
            self._send()

    def answered(self, player: Player, message: dict[str, Any]) -> None:
        """Takes an `ack` or a `refused`."""
        if self._unanswered is None or message["id"] != self._unanswered[1]["id"]:
            return
        command = self._unanswered[1]
        if message.get("code") == "unavailable":
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.resend, player)
            return
        self._unanswered = None
        if message["type"] == "refused":
            self.faults.append(f"{command} was refused: {message['code']}")
            self._moved_at = None
            return
        self._must_see = message["seq"]
        if command["type"] == "move":
            made = (self.players.index(player), command["move"])
            self.acknowledged[player.state["match"]].append(made)

    def resend(self, player: Player) -> None:
        """Sends this player's unanswered command again, with the same id."""
        if self._unanswered and self._unanswered[0] is player:
            self.crowd.tally.resent += 1
            self._send()

    def _send(self) -> None:
        if self._unanswered and (wire := self._unanswered[0].wire):
            wire.send(orjson.dumps(self._unanswered[1]))

    def _wake(self) -> None:
        self._resting = False
        self.step()

    def _choose(self) -> tuple[Player, dict[str, Any]] | None:
        host = self.players[0]
        status = host.state["status"]
        self.idle = status != "playing" and not self.crowd.may_deal(host.state)
        if self.idle:
            return None
        if status != "playing":
            return host, {"type": "rematch" if status == "finished" else "deal"}
        player = self.players[host.state["view"]["turn"]]
        move = self.rng.choice(player.state["legal_moves"])
        if move.startswith("play") and len(player.state["view"]["hand"]) == 2:
            move += " uno"  # or the table would hold the next move for a catch
        return player, {"type": "move", "move": move, "seq": player.state["seq"]}


def open_tables(port: int, count: int, target: int) -> list[tuple[str, list[str]]]:
    """Opens and fills tables over HTTP. Returns each one's code and tokens."""

    def open_one(_: int) -> tuple[str, list[str]]:
        with closing(HTTPConnection(LOOPBACK, port, timeout=60)) as http:

            def post(path: str, body: object) -> Any:
                http.request("POST", path, orjson.dumps(body))
                return orjson.loads(http.getresponse().read())

            tickets = [post("/api/tables", {"name": "Seat 0", "rules": {"target": target}})]
            seats = f"/api/tables/{tickets[0]['code']}/seats"
            tickets += [post(seats, {"name": f"Seat {seat}"}) for seat in range(1, SEATS)]
            return tickets[0]["code"], [ticket["token"] for ticket in tickets]

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(open_one, range(count)))


@asynccontextmanager
async def playing(
    crowd: Crowd, opened: Sequence[tuple[str, list[str]]], seed: int = 0
) -> AsyncIterator[Crowd]:
    """Seats the crowd at these tables, for as long as the block lasts."""
    try:
        for number, (code, tokens) in enumerate(opened):
            crowd.tables.append(table := Table(crowd, code, tokens, seed * 100_000 + number))
            for player in table.players:
                player.connect(number / 200)
        await crowd.until(lambda: all(table.players[-1].state["seq"] for table in crowd.tables))
        yield crowd
    finally:
        crowd.over = True
        for table in crowd.tables:
            for player in table.players:
                if player.wire:
                    player.wire.transport.abort()
