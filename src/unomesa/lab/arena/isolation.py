"""Runs each user's bot in a process of its own, against a clock. It is no sandbox."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from unomesa.engine import Move, View
from unomesa.engine.errors import native, quoted
from unomesa.lab.arena import printing
from unomesa.lab.arena.entrants import BOT_ERRORS, Entrant, error_summary
from unomesa.lab.arena.supervising import (
    Chooser,
    Fault,
    Running,
    Seater,
    Supervisor,
    holding_ctrl_c,
    seed_globals,
)
from unomesa.text import UserError, printable

MAX_TIME_LIMIT = 86_400
HUNG_SECONDS = 120  # loading is not timed, but a file that loops must not hang a class's contest


class Isolator(Supervisor):
    """Here a bot's fault only loses it the game. Games may be played on several threads."""

    time_limit: float

    def __init__(self, hear: printing.Hear, time_limit: float) -> None:
        limit = native(time_limit)
        if type(limit) not in (int, float) or not 0 < limit <= MAX_TIME_LIMIT:
            raise UserError("arena_time_limit", most=MAX_TIME_LIMIT)
        super().__init__(hear)
        self.time_limit, self._lock, self._closed = limit, threading.Lock(), False
        self._processes: list[_Process] = []
        self._idle: list[_Process] = []

    def enter(self, seat: str, name: str | None = None) -> Entrant:
        """Try it in a process, and make one bot: none of its code runs in this one."""
        name = printable(name or seat.strip())
        self._try_out(entrant := Entrant(name, source=seat))
        return entrant

    def prepare(self, entrants: Sequence[Entrant]) -> None:
        """Keep the processes of those that play on, and try any bot that came as an object."""
        for entrant in entrants:
            if entrant.make and not any(p.entrant is entrant for p in self._idle):
                self._try_out(entrant)
        for process in [p for p in self._idle if not any(p.entrant is e for e in entrants)]:
            process.stop()
            self._idle.remove(process)
            self._processes.remove(process)

    def _try_out(self, entrant: Entrant) -> None:
        with self._borrowed(entrant) as process:
            try:
                process.load(self.hear)
                process.try_making()
            except Fault as fault:
                raise UserError("arena_cannot_load", bot=entrant.name, error=fault) from None
            finally:
                process.stop()  # a class has too many bots to keep them all waiting

    def close(self) -> None:
        """End every process, and with it any game that is waiting for one."""
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.close()

    @contextmanager
    def game(self, seed: str) -> Iterator[Seater]:
        """Each seat has a process to itself until the game is over."""
        if self._closed:
            raise RuntimeError("the contest is over")
        with ExitStack() as borrowed:
            yield partial(self._seat_apart, borrowed)

    def _seat_apart(self, borrowed: ExitStack, entrant: Entrant, seed: int) -> Chooser:
        process = borrowed.enter_context(self._borrowed(entrant))
        try:
            process.load(lambda bot, line: None)  # what loading prints has been shown
        except UserError as problem:
            raise Fault("arena_bot_unloaded", problem=problem) from None
        process.new_game(seed)
        return partial(process.choose, self.time_limit)

    @contextmanager
    def _borrowed(self, entrant: Entrant) -> Iterator[_Process]:
        with self._lock:
            if self._closed:
                raise RuntimeError("the contest is over")
            if process := next((p for p in self._idle if p.entrant is entrant), None):
                self._idle.remove(process)
            else:
                self._processes.append(process := _Process(entrant, self.hear))
                self.watched = [each.running for each in self._processes]
        yield process
        with self._lock:
            self._idle.append(process)


class _Process:
    """The arena's end. One that hangs or dies is stopped, and `load` starts another."""

    def __init__(self, entrant: Entrant, hear: printing.Hear) -> None:
        self.entrant, self.running, self._hear = entrant, Running(), hear
        self._child: multiprocessing.process.BaseProcess | None = None
        self._lock, self._closed = threading.Lock(), False
        self._seen: View | None = None
        try:
            self._pickled = pickle.dumps(entrant)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UserError(
                "arena_cannot_isolate", bot=entrant.name, error=error_summary(error)
            ) from error

    def load(self, hear: printing.Hear) -> None:
        with self._lock:
            if self._child:
                return
            if self._closed:
                raise RuntimeError("the contest is over")
            context = multiprocessing.get_context("spawn")  # as on Windows, and safe beside threads
            self._pipe, theirs = context.Pipe()
            with theirs, holding_ctrl_c():
                child = context.Process(target=_serve, args=(theirs,))
                child.start()
                self._child = child
        try:
            self._ask(HUNG_SECONDS, hear, "load", self.entrant.name, self._pickled)
        except UserError:
            self.stop()
            raise

    def try_making(self) -> None:
        """A bot that hangs in `__init__` would hold up every game. Other faults only lose them."""
        try:
            self.new_game(0)
        except Fault as fault:
            if fault.code == "arena_bot_late":
                raise

    def new_game(self, seed: int) -> None:
        self._seen = None
        self._ask(HUNG_SECONDS, self._hear, "new_game", seed)

    def choose(self, seconds: float, view: View) -> Move | None:
        # Only the new events are sent, or a round would cost the square of its length.
        seen, self._seen = self._seen.history if self._seen else (), view
        kept = len(seen) if view.history[: len(seen)] == seen else 0
        news = replace(view, history=view.history[kept:])
        answer = self._ask(seconds, self._hear, "choose", news, kept)
        try:
            return None if answer is None else Move.parse(answer)
        except ValueError:
            raise Fault("arena_bot_no_move", answer=quoted(answer)) from None

    def stop(self) -> int | None:
        """Returns its exit status."""
        with self._lock:
            child, self._child = self._child, None
            if child is None:
                return None
            child.kill()
            child.join()
            return child.exitcode

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _ask(self, seconds: float, hear: printing.Hear, *request: object) -> Any:
        with self.running.of(self.entrant.name):
            try:
                self._pipe.send(request)
                deadline = time.monotonic() + seconds
                while self._pipe.poll(max(deadline - time.monotonic(), 0)):
                    kind, content = self._pipe.recv()
                    if kind == "answer":
                        return content
                    if kind == "problem":
                        raise content
                    hear(self.entrant.name, content)
            except (EOFError, OSError):
                raise Fault("arena_bot_died", status=self.stop()) from None
            self.stop()
            raise Fault("arena_bot_late", seconds=f"{seconds:g}")


class _Child:
    """The bot's end: a method for each request."""

    def __init__(self, hear: printing.Hear) -> None:
        self._supervisor = Supervisor(hear)

    def load(self, name: str, pickled: bytes) -> None:
        try:
            with printing.caught(name, self._supervisor.hear):
                entrant: Entrant = pickle.loads(pickled)
        except BOT_ERRORS as error:
            raise UserError("arena_cannot_isolate", bot=name, error=error_summary(error)) from None
        self._entrant = entrant if entrant.make else self._supervisor.enter(entrant.source, name)

    def new_game(self, seed: int) -> None:
        seed_globals(str(seed))
        self._history: tuple[Any, ...] = ()
        self._choose = self._supervisor.seat(self._entrant, seed)

    def choose(self, news: View, kept: int) -> str | None:
        self._history = self._history[:kept] + news.history
        move = self._choose(replace(news, history=self._history))
        return None if move is None else str(move)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    os.dup2(2, 1)  # standard output is for the results, whatever a library in C writes
    child = _Child(printing.capped(lambda bot, line: pipe.send(("printed", line))))
    while True:
        try:
            request, *arguments = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(("answer", getattr(child, request)(*arguments)))
        except UserError as problem:
            pipe.send(("problem", problem))
        except BaseException as error:  # Ctrl-C is ignored here, so even that is the bot's doing
            pipe.send(("problem", Fault("arena_bot_raised", error=error_summary(error))))


def _leave_with_parent() -> None:
    """Stop if the arena is killed, even in the middle of a bot's endless loop."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)
