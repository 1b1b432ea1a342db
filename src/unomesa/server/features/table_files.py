"""A table as one file, to open on another computer: its log, as gzipped JSON Lines."""

from __future__ import annotations

import codecs
import gzip
import io
import secrets
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, Any

import orjson

from unomesa.rooms import DamagedLog, NewerLog, Room, Stored, Timing, without_round
from unomesa.server.runtime.journal import rows_of
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.store import Row, Store

FORMAT, VERSION = "unomesa table", 1
PAGE = 1000  # entries
LINE_BYTES = 4 * 1024 * 1024
MOST_ENTRIES = 5_000_000  # about 7,000 matches to 500


def save(
    store: Store,
    code: str,
    title: str | None,
    last: int,
    settled: int,
    secret: str,
    file: IO[bytes],
) -> None:
    """Writes the log but for the round after `settled`, and hides the secret that is in use."""

    def entries(first: int, last: int) -> Iterator[Stored]:
        for start in range(first, last + 1, PAGE):
            yield from (one for _, one in store.read(code, start, min(PAGE, last + 1 - start)))

    since = without_round(entries(settled + 1, last), settled + 1)
    header = {"format": FORMAT, "version": VERSION, "title": title, "entries": settled + len(since)}
    hidden, unused = secret.encode(), secrets.token_hex(32).encode()
    with io.BufferedWriter(gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6)) as out:
        for line in chain([header], entries(1, settled), since):
            out.write(orjson.dumps(_unsealed(line)).replace(hidden, unused) + b"\n")


def check(file: IO[bytes]) -> str:
    """Plays the whole file through. Returns the code that the table had."""
    try:
        header, *_ = next(_pages(file, 0, 1))
        if header["format"] != FORMAT:
            raise ValueError
        if header["version"] != VERSION:
            raise NewerLog("version")
        if header["entries"] > MOST_ENTRIES:
            raise ValueError
        room = None
        for page in _pages(file):
            if room is None:
                room, page = Room.load(page[:1], Timing()), page[1:]
            for entry in page:
                room.follow(entry)
            rows_of("", page)
            if room.seq > header["entries"]:
                raise ValueError
        if room is None or room.seq != header["entries"]:
            raise ValueError
        return str(room.code)
    except NewerLog:
        raise ServerRefused("table_newer") from None
    except (*_UNREADABLE, DamagedLog):
        raise ServerRefused("bad_table_file") from None


def rows(file: IO[bytes], code: str) -> Iterator[list[Row]]:
    """A checked file's log, a page at a time, for a table with this code."""
    for page in _pages(file):
        for entry in page:
            if entry.get("checkpoint"):
                entry["checkpoint"]["code"] = code
        yield rows_of(code, page)


_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, StopIteration)


def _unsealed(entry: Stored) -> Stored:
    return {key: value for key, value in entry.items() if key != "sealed"}


def _pages(file: IO[bytes], skip: int = 1, size: int = PAGE) -> Iterator[list[Any]]:
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"  # some browsers and mail programs unpack what they save
    file.seek(0)
    with gzip.open(file) if packed else nullcontext(file) as unpacked:
        lines, page, held = iter(lambda: unpacked.readline(LINE_BYTES), b""), [], 0
        for number, line in enumerate(lines):
            if number >= skip and line.strip():
                page.append(orjson.loads(line.removeprefix(codecs.BOM_UTF8)))
                held += len(line)
            if len(page) == size or held > LINE_BYTES:
                yield page
                page, held = [], 0
        if page:
            yield page
