"""Runs users' bots in this process, and knows whose is running. isolation.py runs them apart."""

from __future__ import annotations

import ctypes
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import resource_tracker

from unomesa.engine import Move, View
from unomesa.engine.errors import quoted
from unomesa.lab.arena import printing
from unomesa.lab.arena.entrants import BOT_ERRORS, Entrant, enter, error_summary
from unomesa.text import UserError, printable

Chooser = Callable[[View], Move | None]
"""A seat's bot for one game. It raises a Fault, and nothing else."""

Seater = Callable[[Entrant, int], Chooser]
"""Makes a seat's bot from a seed. It raises a Fault."""

_GLOBALS = threading.RLock()


class Fault(UserError):
    """What a bot did wrong, as the end of a sentence about it."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, while a user's bot was running."""

    problem: UserError


class Running(ctypes.Structure):
    """Whose code a worker is in, and since when. Processes can share one."""

    LONGEST = 200  # characters, of which some take two places on Windows
    _fields_ = (("bot", ctypes.c_wchar * (2 * LONGEST)), ("since", ctypes.c_double))

    @contextmanager
    def of(self, bot: str) -> Iterator[None]:
        """Ctrl-C leaves the name standing."""
        self.bot, self.since = bot[-self.LONGEST :], time.monotonic()
        try:
            yield
        except Exception:
            self.bot = ""
            raise
        self.bot = ""


class Supervisor:
    """One for a whole run, however many contests that has. Here a bot's fault ends the run."""

    time_limit: float | None = None

    def __init__(self, hear: printing.Hear, running: Running | None = None) -> None:
        self.hear, self._running = hear, running or Running()
        self.watched: Sequence[Running] = [self._running]

    def enter(self, seat: str, name: str | None = None) -> Entrant:
        """Load a user's bot by its name or file. Raises a UserError."""
        name = printable(name or seat.strip())
        with self._running.of(name), printing.caught(name, self.hear):
            return enter(seat, name)

    def prepare(self, entrants: Sequence[Entrant]) -> None:
        """These play the next contest."""

    def close(self) -> None:
        """End any processes."""

    @contextmanager
    def game(self, seed: str) -> Iterator[Seater]:
        """Seat users' bots for one game, and seed the global generators that they may use."""
        # Those and the streams are global, and a Dask worker plays batches on several threads.
        with _GLOBALS, ExitStack() as restore:
            restore.callback(random.setstate, random.getstate())
            if numpy := sys.modules.get("numpy"):
                restore.callback(numpy.random.set_state, numpy.random.get_state())
            seed_globals(seed)
            yield self.seat

    def seat(self, entrant: Entrant, seed: int) -> Chooser:
        """A user's bot for one game."""
        with self._calling(entrant):
            return partial(self._choose, entrant, entrant.create(seed).choose)

    def _choose(
        self, entrant: Entrant, choose: Callable[[View], object], view: View
    ) -> Move | None:
        with self._calling(entrant):
            move = choose(view)
            if move is None or isinstance(move, Move):
                return move
            answer = quoted(move)
        raise Fault("arena_bot_no_move", answer=answer)

    @contextmanager
    def _calling(self, entrant: Entrant) -> Iterator[None]:
        with self._running.of(entrant.name), printing.caught(entrant.name, self.hear):
            try:
                yield
            except BOT_ERRORS as error:
                raise Fault("arena_bot_raised", error=error_summary(error)) from error

    @contextmanager
    def naming_the_interrupted(self) -> Iterator[None]:
        """On Ctrl-C, say which bot has kept everyone waiting the longest."""
        try:
            yield
        except KeyboardInterrupt as stop:
            busy = [(slot.since, bot) for slot in self.watched if (bot := slot.bot)]
            if not busy:
                raise
            since, bot = min(busy)
            seconds = round(time.monotonic() - since)
            problem = UserError("arena_interrupted", bot=bot, seconds=seconds)
            named = Interrupted(str(problem))
            named.problem = problem
            raise named from stop


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """A process started in here is deaf to it from the first, and prints no traceback."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting that would lift the mask
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def seed_globals(seed: str) -> None:
    """Seed `random`, and NumPy if it is in use."""
    random.seed(number := random.Random(seed).getrandbits(32))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)
