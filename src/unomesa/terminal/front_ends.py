"""Choosing between the Textual table and the line mode, and running a game in either."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread

from unomesa import bots
from unomesa.bots.pool import SearchPool
from unomesa.engine import Move, View
from unomesa.terminal.client import Client
from unomesa.terminal.host import Think
from unomesa.terminal.sentences import Sentences


def can_draw_a_table() -> bool:
    """Whether input and output are a terminal that can show the cards."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        return False
    return os.environ.get("TERM") != "dumb" and codecs.lookup(sys.stdout.encoding).name == "utf-8"


def run_table(game: Client, say: Sentences, data: Path) -> None:
    """Until the player quits. Raises GameOver if the game ends itself."""
    from unomesa.terminal.screen.app import TableApp  # the line mode starts faster without Textual

    app = TableApp(game, say, is_new=partial(_is_new, data / "dealt"))
    if ending := app.run():
        raise ending
    if app.return_code:
        raise SystemExit(app.return_code)


def _is_new(folder: Path, edition: str) -> bool:
    """An empty file remembers each edition. If it cannot be kept, nobody is told every time."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / edition).touch(exist_ok=False)
    except OSError:
        return False
    return True


@contextmanager
def thinking_aside(*, repeatable: bool) -> Iterator[Think]:
    """Bots that never hold up the screen.

    The pool plays `expert` as `hard` until its kernel is compiled, which a seed cannot repeat.
    """
    if repeatable:
        yield _think_in_a_thread
        return
    pool = SearchPool(workers=1)
    try:
        yield pool.submit
    finally:
        pool.close()


def _think_in_a_thread(level: str, view: View, seed: int) -> Future[Move | None]:
    decided: Future[Move | None] = Future()

    def think() -> None:
        try:
            decided.set_result(bots.create(level, seed).choose(view))
        except Exception as error:
            decided.set_exception(error)

    Thread(target=think, daemon=True).start()  # quitting does not wait for a compiler
    return decided
