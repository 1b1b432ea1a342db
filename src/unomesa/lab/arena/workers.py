"""This machine's cores, warmed up and ready for a contest's batches."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from ctypes import Array
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import NamedTuple

from unomesa.lab.arena import printing
from unomesa.lab.arena.contest import Batch, Contest, Parcel
from unomesa.lab.arena.entrants import error_summary, import_as, renamed_files
from unomesa.lab.arena.supervising import Running, Supervisor, holding_ctrl_c
from unomesa.text import UserError

MAX_JOBS = 61 if sys.platform == "win32" else 1024  # the most that a process pool takes there

_running: Running | None = None  # a worker process's own, which the arena can read


class Workers(NamedTuple):
    """`start` hands out a batch, and returns a way to wait for it."""

    start: Callable[[range], Callable[[], Batch]]
    size: int


def cores() -> int:
    """How many cores this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


@contextmanager
def local(contest: Contest, jobs: int, supervisor: Supervisor) -> Iterator[Workers]:
    """One job plays in this thread, where a debugger works.

    The kernel needs only threads, and so do bots that have processes of their own.
    """
    contest.warm_up()  # once, so that worker processes find it compiled
    supervisor.prepare(contest.entrants)
    isolated = contest.time_limit and not all(entrant.is_ours for entrant in contest.entrants)
    if jobs == 1:
        yield Workers(lambda games: partial(contest.play, games, supervisor), 1)
    elif contest.compiled or isolated:
        threads = ThreadPoolExecutor(jobs)
        try:
            yield Workers(
                lambda games: threads.submit(contest.play, games, supervisor).result, jobs
            )
        except BaseException:
            supervisor.close()  # or the threads would play their batches out
            raise
        finally:
            threads.shutdown(cancel_futures=True)
    else:

        def start(games: range) -> Callable[[], Batch]:
            parcel = pool.submit(_play, contest, games)
            return lambda: parcel.result().open(supervisor.hear)

        running, before = multiprocessing.RawArray(Running, jobs), supervisor.watched
        supervisor.watched = list(running)
        with _processes(contest, running) as pool:
            yield Workers(start, jobs)
        supervisor.watched = before


@contextmanager
def _processes(contest: Contest, running: Array[Running]) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("spawn")  # as on Windows, and safe beside threads
    jobs, files = len(running), renamed_files(contest.entrants)
    try:
        pickled = pickle.dumps(contest)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UserError("arena_cannot_send", error=error_summary(error)) from error
    lifeline, held = context.Pipe(duplex=False)
    setup = (pickled, files, running, context.Barrier(jobs), lifeline)
    pool = ProcessPoolExecutor(jobs, context, _set_up, setup)
    try:
        with holding_ctrl_c():
            starting = [pool.submit(int) for _ in range(jobs)]
        for ready in starting:
            ready.result()
        yield pool
        pool.shutdown()
    except BrokenExecutor:
        raise UserError("arena_worker_died") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _set_up(
    contest: bytes,
    files: dict[str, Path],
    running: Array[Running],
    everyone: Barrier,
    lifeline: Connection,
) -> None:
    global _running
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, args=(lifeline,), daemon=True).start()
    os.dup2(2, 1)  # before a bot's module is imported: standard output is for the results
    with printing.caught("", lambda bot, line: None):  # what loading prints has been shown
        for name, file in files.items():
            import_as(name, file)
        pickle.loads(contest).warm_up()
    _running = running[everyone.wait()]


def _play(contest: Contest, games: range) -> Parcel:
    return contest.play_away(games, _running)


def _leave_with_parent(lifeline: Connection) -> None:
    """Stop when the arena lets go or is killed, even in the middle of a bot's endless loop."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
