"""What users' bots print: caught line by line, labelled and capped."""

from __future__ import annotations

import io
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from unomesa import text

MOST_LINES, LONGEST_LINE = 50, 300  # for each bot; in characters

Hear = Callable[[str, str], object]
"""Takes a bot's name, and a line that it printed."""


class Printout:
    """Shows each bot's first lines on standard error, since standard output is for the results."""

    def __init__(self, lang: str = "en") -> None:
        self._lang, self._lines, self._lock = lang, Counter[str](), threading.Lock()

    def __call__(self, bot: str, line: str) -> None:
        """Show a line, or say once that there have been too many."""
        with self._lock:
            self._lines[bot] += 1
            if self._lines[bot] > MOST_LINES + 1:
                return
            if self._lines[bot] > MOST_LINES:
                line = text.say(self._lang, "arena.printed_enough", most=MOST_LINES)
            sys.stderr.write(f"[{bot}] {line}\n")


def capped(hear: Hear) -> Hear:
    """For another process, which need send no more than a Printout takes notice of."""
    lines = Counter[str]()

    def pass_on(bot: str, line: str) -> None:
        lines[bot] += 1
        if lines[bot] <= MOST_LINES + 1:
            hear(bot, line)

    return pass_on


class _Lines(io.RawIOBase):
    """It lies under a real text stream, and lasts: a bot may reconfigure that, or log to it."""

    def __init__(self) -> None:
        self.listener: tuple[str, Hear, TextIO] | None = None  # and the real standard error
        self._begun = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """One bot cannot close it for the others."""

    def write(self, data: Any) -> int:
        debugging = sys.gettrace() is not None  # a debugger's prompt must show as it is
        if self.listener is None or debugging:
            stderr = self.listener[2] if self.listener else sys.stderr
            print(bytes(data).decode(errors="replace"), end="", file=stderr, flush=True)
        else:
            *lines, begun = (self._begun + data).split(b"\n")
            self._begun = begun[: 4 * LONGEST_LINE]
            for line in lines:
                self._tell(line)
        return len(data)

    def finish(self) -> None:
        if self._begun:
            self._tell(self._begun)
        self.listener, self._begun = None, b""

    def _tell(self, line: bytes) -> None:
        assert self.listener is not None
        (bot, hear, stderr), theirs = self.listener, sys.stderr
        words = line[: 4 * LONGEST_LINE].decode(errors="replace")[:LONGEST_LINE]
        sys.stderr = stderr
        try:
            hear(bot, " ".join(map(text.printable, words.expandtabs().split(" "))))
        finally:
            sys.stderr = theirs


_LINES = _Lines()
_STREAM = io.TextIOWrapper(_LINES, "utf-8", "replace", write_through=True)  # type: ignore[type-var]


@contextmanager
def caught(bot: str, hear: Hear) -> Iterator[None]:
    """Send what is printed inside the block to `hear`."""
    stdout, stderr, outer = sys.stdout, sys.stderr, _LINES.listener  # a bot may run an arena
    _LINES.listener = outer or (bot, hear, stderr)
    sys.stdout = sys.stderr = _STREAM
    try:
        yield
    finally:
        _LINES.finish()
        sys.stdout, sys.stderr, _LINES.listener = stdout, stderr, outer
