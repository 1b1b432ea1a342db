"""A table as one file, to open on another computer: its log, as gzipped JSON Lines."""

from __future__ import annotations

import gzip
import secrets
import zlib
from collections.abc import Iterator
from typing import IO, Any

import orjson

from unomesa.rooms import DamagedLog, NewerLog, Room, Stored, Timing
from unomesa.server.runtime.journal import rows_of
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.store import Row, Store

FORMAT, VERSION = "unomesa table", 1
PAGE = 1000  # entries
LINE_BYTES = 4 * 1024 * 1024
MOST_ENTRIES = 5_000_000  # about 7,000 matches to 500


def save(
    store: Store, code: str, title: str | None, last: int, secret: str, file: IO[bytes]
) -> None:
    """Writes the log up to entry `last`, with another secret in place of the one still in use."""
    unused = secrets.token_hex(32).encode()
    with gzip.open(file, "wb", compresslevel=6) as out:
        header = {"format": FORMAT, "version": VERSION, "title": title, "entries": last}
        out.write(orjson.dumps(header) + b"\n")
        for start in range(1, last + 1, PAGE):
            page = store.read(code, start, min(PAGE, last + 1 - start))
            lines = b"".join(orjson.dumps(_unsealed(entry)) + b"\n" for _, entry in page)
            out.write(lines.replace(secret.encode(), unused))


def check(file: IO[bytes]) -> tuple[str, str | None]:
    """Plays the whole file through. Returns the code and the title that the table had."""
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
        return str(room.code), header["title"] and str(header["title"])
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
    with gzip.open(file) as unpacked:
        lines, page, held = iter(lambda: unpacked.readline(LINE_BYTES), b""), [], 0
        for number, line in enumerate(lines):
            if number >= skip:
                page.append(orjson.loads(line))
                held += len(line)
            if len(page) == size or held > LINE_BYTES:
                yield page
                page, held = [], 0
        if page:
            yield page
