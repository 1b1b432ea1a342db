"""A table as one file, to open on another computer: its log, as gzipped JSON Lines."""

from __future__ import annotations

import codecs
import gzip
import hashlib
import io
import secrets
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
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


def save(store: Store, code: str, last: int, settled: int, secret: str, file: IO[bytes]) -> None:
    """Writes the log but for the round after `settled`, and hides the secret that is in use."""

    def entries(first: int, last: int) -> Iterator[Stored]:
        for start in range(first, last + 1, PAGE):
            yield from (one for _, one in store.read(code, start, min(PAGE, last + 1 - start)))

    hidden, unused = secret.encode(), secrets.token_hex(32).encode()
    since = without_round(entries(settled + 1, last), settled + 1)
    digest = hashlib.sha256()
    with io.BufferedWriter(gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6)) as out:
        out.write(_line({"format": FORMAT, "version": VERSION, "entries": settled + len(since)}))
        for entry in chain(entries(1, settled), since):
            line = _line(_unsealed(entry)).replace(hidden, unused)
            digest.update(line)
            out.write(line)
        out.write(_line({"sha256": digest.hexdigest()}))


def check(file: IO[bytes]) -> str:
    """Checks its sum, and then plays the whole file through. Returns the code that it had."""
    try:
        _check_whole(file)
        room = None
        for page in _pages(file):
            if room is None:
                room, page = Room.load(page[:1], Timing()), page[1:]
            for entry in page:
                room.follow(entry)
            rows_of("", page)
        if room is None:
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


def _line(data: object) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def _check_whole(file: IO[bytes]) -> None:
    lines, digest = _lines(file), hashlib.sha256()
    header, _ = next(lines)
    if header["format"] != FORMAT:
        raise ValueError
    if header["version"] > VERSION:
        raise NewerLog("version")
    count = 0
    for line, _ in lines:
        if "sha256" in line:
            if line["sha256"] != digest.hexdigest():
                raise ValueError
            break
        digest.update(_line(line))
        count += 1
    if count != header["entries"] or count > MOST_ENTRIES:
        raise ValueError


def _pages(file: IO[bytes]) -> Iterator[list[Any]]:
    page, held = [], 0
    for line, size in islice(_lines(file), 1, None):
        if "sha256" in line:
            break
        page.append(line)
        held += size
        if len(page) == PAGE or held > LINE_BYTES:
            yield page
            page, held = [], 0
    if page:
        yield page


def _lines(file: IO[bytes]) -> Iterator[tuple[Any, int]]:
    """Each with its size in bytes."""
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"  # some browsers and mail programs unpack what they save
    file.seek(0)
    with gzip.open(file) if packed else nullcontext(file) as unpacked:
        for line in islice(iter(lambda: unpacked.readline(LINE_BYTES), b""), 2 * MOST_ENTRIES):
            if line.strip():
                yield orjson.loads(line.removeprefix(codecs.BOM_UTF8)), len(line)
