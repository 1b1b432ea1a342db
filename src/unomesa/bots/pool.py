"""A bounded pool for `expert`'s search, so that a table never waits on it or on the compiler."""

from __future__ import annotations

import asyncio
import logging
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from unomesa import bots, kernel
from unomesa.bots import expert
from unomesa.engine import Move, View

_log = logging.getLogger(__name__)

# -P keeps the working directory off the child's import path.
_COMPILE = ("-P", "-c", "from unomesa.bots import expert; expert.warm_up()")


class SearchPool:
    """Answers for any bot. `expert` plays as `hard` while the pool is busy or compiling."""

    def __init__(self, workers: int = 1) -> None:
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="search")
        self._free = threading.BoundedSemaphore(workers)
        self._lock = threading.Lock()
        self._warming = self._closed = False
        self._compiler: subprocess.Popen[bytes] | None = None
        self.ready = threading.Event()  # set once the search is compiled and loaded

    def warm_up(self) -> None:
        """Start compiling, and return at once."""
        with self._lock:
            if self._warming or self._closed:
                return
            self._warming = True
        if kernel.installed():
            threading.Thread(target=self._compile, name="search-warm-up", daemon=True).start()

    def submit(self, name: str, view: View, seed: int | None = None) -> Future[Move | None]:
        """The bot's move. The future is already done unless a search has begun."""
        if name == "expert":
            self.warm_up()
            can_search = self.ready.is_set() and not self._closed and expert.would_search(view)
            if can_search and self._free.acquire(blocking=False):
                search = self._threads.submit(self._search, view, seed)
                search.add_done_callback(self._free_if_never_run)
                return search
            name = "hard"
        answer: Future[Move | None] = Future()
        answer.set_result(bots.create(name, seed).choose(view))
        return answer

    async def choose(self, name: str, view: View, seed: int | None = None) -> Move | None:
        """As `submit`, for an event loop."""
        answer = self.submit(name, view, seed)
        return answer.result() if answer.done() else await asyncio.wrap_future(answer)

    def close(self) -> None:
        """Stop compiling and searching, without waiting for either."""
        with self._lock:
            self._closed = True
            if self._compiler:
                self._compiler.kill()
        self._threads.shutdown(wait=False)

    def _compile(self) -> None:
        # Compiling holds the GIL for seconds, so a child does it and leaves it in the disk cache.
        quiet = subprocess.DEVNULL
        try:
            with self._lock:
                if self._closed:
                    return
                self._compiler = subprocess.Popen(
                    [sys.executable, *_COMPILE], stdin=quiet, stdout=quiet, stderr=quiet
                )
            self._compiler.wait()
            if not self._closed:
                expert.warm_up()
                self.ready.set()
        except Exception:
            _log.exception("the search could not be loaded, so expert plays as hard")

    def _free_if_never_run(self, search: Future[Move | None]) -> None:
        if search.cancelled():
            self._free.release()

    def _search(self, view: View, seed: int | None) -> Move | None:
        try:
            return bots.create("expert", seed).choose(view)
        except Exception:  # a table must go on, whatever went wrong
            _log.exception("a search failed, so expert played as hard")
            return bots.create("hard", seed).choose(view)
        finally:
            self._free.release()  # before the answer, which may lead straight to the next search
