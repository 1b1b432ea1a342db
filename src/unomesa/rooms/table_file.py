"""A table as one file, to open on another computer: its log, as gzipped JSON Lines.

The first line names the format, and the last has the sum of those between. Nothing here holds more
than its results and one match's play in memory, and nothing stores any.
"""

from __future__ import annotations

import codecs
import gzip
import hashlib
import io
import json
import secrets
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, NamedTuple, cast

from unomesa.rooms.log import Stored
from unomesa.rooms.log.archive import record_of
from unomesa.rooms.play.pace import Venue
from unomesa.rooms.refusals import CommandRefused, DamagedLog, NewerLog
from unomesa.rooms.results.book import Book
from unomesa.rooms.room import Room

FORMAT, VERSION = "unomesa table", 1
# Twenty years of a match to 500 each night are about 4.6 million entries and 650 MB.
MOST_ENTRIES = 8_000_000
MOST_BYTES = 1500 * 1000 * 1000  # unpacked
LINE_BYTES = 4 * 1024 * 1024
MOST_PACKING = 200  # a real log packs to about a tenth

_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, RecursionError)
_JSON = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


class BadTableFile(Exception):
    """It is not a saved table, or it is incomplete or has been edited."""


class TableFileTooBig(BadTableFile):
    """It is over one of the limits."""


class Writer:
    """Makes the file a page of the log at a time. It hides the secret that is in use."""

    def __init__(self, count: int, secret: str) -> None:
        self._left, self._hidden, self._unused = count, secret.encode(), secrets.token_hex(32)
        self._packer, self._digest = zlib.compressobj(wbits=31), hashlib.sha256()  # 31: as gzip
        self._header = _line({"format": FORMAT, "version": VERSION, "entries": count})

    def add(self, page: Sequence[Stored]) -> bytes:
        """The next piece of the file."""
        unsealed = ({key: one[key] for key in one if key != "sealed"} for one in page)
        lines = b"".join(map(_line, unsealed)).replace(self._hidden, self._unused.encode())
        self._digest.update(lines)
        header, self._header, self._left = self._header, b"", self._left - len(page)
        return self._packer.compress(header + lines)

    def end(self) -> bytes:
        """The last piece. Raises DamagedLog unless every entry has come."""
        if self._left:
            raise DamagedLog("an entry is missing")
        last = _line({"sha256": self._digest.hexdigest()})
        return self._packer.compress(last) + self._packer.flush()


class Saved(NamedTuple):
    """What a checked file holds. Nothing in it is a token or a secret still in use."""

    code: str
    origin: tuple[int, float]  # its seed and the time of its opening, which all its copies share
    book: Book
    results: list[Stored]
    spans: dict[str, list[int]]  # of each match's play, by id


def check(file: IO[bytes]) -> Saved:
    """Plays the whole file through. Raises BadTableFile or NewerLog."""
    with _reading():
        _check_size(file)
        log = _summed(file)
        try:
            return _played(log)
        except NewerLog:
            for _ in log:  # a wrong sum means that it was edited, and is not from the future
                pass
            raise


def entries(file: IO[bytes]) -> Iterator[tuple[Stored, int]]:
    """The log of a file that has been checked, with each entry's size in bytes."""
    lines = _lines(file)
    next(lines)
    for line, size in lines:
        if "sha256" in line:
            return
        yield line, size


def records(file: IO[bytes], spans: Mapping[str, Sequence[int]]) -> Iterator[tuple[str, str]]:
    """The id and the record of each of these matches that has one, from a checked file."""
    beginning = {first: (id_, last) for id_, (first, last) in spans.items()}
    reading: list[tuple[str, int, list[Stored]]] = []
    for entry, _ in entries(file):
        if entry["seq"] in beginning:
            reading.append((*beginning[entry["seq"]], []))
        for id_, last, log in reading:
            log.append(entry)
            if entry["seq"] == last:
                with suppress(CommandRefused):
                    if len((text := record_of(log)).encode()) < LINE_BYTES // 2:
                        yield id_, text
        reading = [one for one in reading if one[1] > entry["seq"]]


def _played(log: Iterator[Stored]) -> Saved:
    opening = checkpoint = next(log, {})
    if checkpoint["seq"] != 1:
        raise BadTableFile
    room, filed = Room.load([checkpoint], Venue()), dict[int, Stored]()
    for entry in log:
        room.follow(entry)
        checkpoint = entry if entry.get("checkpoint") else checkpoint
        if entry["type"] == "filed":
            filed[entry["summary"]["number"]] = entry
    Room.load([checkpoint], Venue())  # where a host will start from
    room.write_bookkeeping()  # an older table's matches are filed again
    filed |= {one["summary"]["number"]: one for one in room.take_entries() if "summary" in one}
    kept = [one for _, one in sorted(filed.items()) if one["summary"]["rounds"] != []]
    results, book = [one["summary"] for one in kept], room.reports.book()
    book.standings(results)  # a table that is here must never be given what cannot be read
    spans = {book.read(one["summary"])["id"]: one["span"] for one in kept}
    return Saved(str(room.code), origin_of(opening), book, results, spans)


def origin_of(opening: Stored) -> tuple[int, float]:
    """What the first entries of a table's copies have in common, and no other table's has."""
    return int(opening["checkpoint"]["seed"]), float(opening["at"])


def _summed(file: IO[bytes]) -> Iterator[Stored]:
    """The log. Its count and its sum are checked as it ends."""
    lines, digest, count = _lines(file), hashlib.sha256(), 0
    header, _ = next(lines, (Stored(), 0))
    if header["format"] != FORMAT:
        raise BadTableFile
    if header["version"] > VERSION:
        raise NewerLog("version")
    if header["entries"] > MOST_ENTRIES:
        raise TableFileTooBig
    for line, _ in lines:
        if "sha256" in line:
            if line["sha256"] != digest.hexdigest():
                raise BadTableFile
            break
        digest.update(_line(line))
        count += 1
        yield line
    if count != header["entries"]:
        raise BadTableFile


def _check_size(file: IO[bytes]) -> None:
    """Unpacking is far quicker than reading, so what is too big is found first."""
    most = min(MOST_BYTES, LINE_BYTES + MOST_PACKING * file.seek(0, io.SEEK_END))
    size = lines = 0
    for block in iter(partial(_unpacked(file).read, 1024 * 1024), b""):
        size, lines = size + len(block), lines + block.count(b"\n")
        if size > most or lines > 2 * MOST_ENTRIES:  # an editor may have added blank ones
            raise TableFileTooBig


def _lines(file: IO[bytes]) -> Iterator[tuple[Any, int]]:
    for line in iter(partial(_unpacked(file).readline, LINE_BYTES), b""):
        if not line.isspace():
            yield json.loads(line.removeprefix(codecs.BOM_UTF8).decode()), len(line)


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"  # some browsers and mail programs unpack what they save
    file.seek(0)
    return cast("IO[bytes]", gzip.open(file)) if packed else file


def _line(data: object) -> bytes:
    return f"{_JSON.encode(data)}\n".encode()


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except NewerLog:
        raise
    except (*_UNREADABLE, DamagedLog):
        raise BadTableFile from None
