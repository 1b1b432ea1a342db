"""Standard input and output, a line at a time."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO, TextIO

from unomesa.records.decoding import decode
from unomesa.terminal.typed import MAX_LINE
from unomesa.text import ISOLATES, UserError, system_cause

_MAX_BYTES = 4 * MAX_LINE + 4
_NOBODY_READS = (errno.EPIPE, errno.EINVAL, errno.EIO)  # a pipe, one on Windows, a closed window
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it
_SIMPLER = str.maketrans(
    dict.fromkeys("«»„“”", '"') | {"·": "-", "ß": "ss", "œ": "oe", "¡": "", "¿": ""}
)


class _OutputLost(Exception):
    def __init__(self, error: OSError) -> None:
        self.error = error


class Console:
    """A keyboard and a screen, or two pipes."""

    def __init__(self, source: BinaryIO | None, sink: TextIO, *, interactive: bool = False) -> None:
        self.interactive = interactive  # someone is typing, and reads each prompt first
        self._source, self._sink = source, sink
        self._prompting = False

    def tell(self, *lines: str) -> None:
        """Write whole lines, below a prompt that is still waiting."""
        start, self._prompting = "\n" if self._prompting else "", False
        self._write(start + "".join(f"{line}\n" for line in lines))

    def prompt(self, words: str) -> None:
        """Ask. Through a pipe it is a whole line, so that a program reading lines sees it."""
        self.tell(words)
        if self.interactive:
            self._write("> ")
            self._prompting = True

    def answered(self) -> None:
        """The Enter key has ended the prompt's line."""
        self._prompting = False

    def clear(self) -> bool:
        """Hide a hand from the next person, if this is a screen."""
        if not (self.interactive and self._sink.isatty()):
            return False
        if os.name == "nt":
            os.system("cls")  # its older consoles print an escape as text
        else:
            self._write(_CLEAR)
        return True

    def lines(self) -> Iterator[str]:
        """What is typed, until the input ends. Only the start of an endless line is kept."""
        try:
            while self._source and (line := self._source.readline(_MAX_BYTES)):
                rest = line
                while len(rest) == _MAX_BYTES and not rest.endswith(b"\n"):
                    rest = self._source.readline(_MAX_BYTES)
                # PowerShell saves text as UTF-16, whose characters a line end cuts in two.
                if line := line.replace(b"\0", b"").removeprefix(codecs.BOM_UTF16_LE):
                    yield decode(line)
        except OSError:  # the window was closed
            return

    def _write(self, words: str) -> None:
        try:
            self._sink.write(_encodable(words, self._sink.encoding or "utf-8"))
            self._sink.flush()
        except OSError as error:
            raise _OutputLost(error) from None


@contextmanager
def standard_console() -> Iterator[Console]:
    """The process's own streams. The block ends quietly if nobody reads, as after `| head`."""
    source = getattr(sys.stdin, "buffer", None)
    if isinstance(source, io.BufferedReader):
        source = _own_buffer(source)
    interactive = bool(source and source.isatty())
    console = Console(source, sys.stdout or io.StringIO(), interactive=interactive)
    try:
        try:
            yield console
        finally:
            console.tell()
    except _OutputLost as lost:
        # Python flushes once more at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if lost.error.errno not in _NOBODY_READS:
            raise UserError("terminal_no_output", cause=system_cause(lost.error)) from None


@cache  # and kept, because dropping it would close the stream
def _own_buffer(source: io.BufferedReader) -> io.BufferedReader:
    """A thread left waiting in Python's buffer would hold its lock at exit."""
    return io.BufferedReader(source.raw)


def _encodable(words: str, encoding: str) -> str:
    """Where the output has no "ñ" or "«", the nearest plain letters read better than "?"."""
    try:
        codecs.encode(words, encoding)
    except UnicodeEncodeError:
        letters = unicodedata.normalize(
            "NFKD", words.translate(_SIMPLER).translate(dict.fromkeys(map(ord, ISOLATES)))
        )
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return plain.encode(encoding, errors="replace").decode(encoding)
    return words
