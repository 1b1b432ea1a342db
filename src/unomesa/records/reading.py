"""Reading a record, replaying it, and checking it. Nothing here repairs one."""

from __future__ import annotations

import json
from codecs import BOM_UTF16_LE
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unomesa.engine.errors import quoted
from unomesa.records import text_files
from unomesa.records.decoding import decode
from unomesa.records.entries import Deal, Header, RecordEntry, entry_from_dict, version_for
from unomesa.records.errors import BadFile, WrongRecord, placed
from unomesa.records.fair import Audit
from unomesa.records.recorded_match import Recorded, RecordedMatch

MAX_RECORD_BYTES = 16 * text_files.MB
MAX_LINE_BYTES = 64 * text_files.KB

_BLANK = b"\0\x1a \t\r\n"
_JSON = json.JSONDecoder(object_pairs_hook=text_files.folded_keys)


@dataclass(frozen=True, slots=True)
class Record:
    """A match as it was stored. Reading does not check that it follows the rules."""

    header: Header
    entries: tuple[RecordEntry, ...]
    lines: tuple[int, ...]  # where each entry stands in the file
    torn_line: int | None = None  # a last line that a crash cut short; it is not in `entries`


def read_record(path: Path) -> Record:
    """The record in a file. Raises BadFile, naming the file, the line and the cause."""
    with placed("in_file", path=path):
        return parse_record(text_files.read_bytes(path, MAX_RECORD_BYTES))


def parse_record(data: bytes) -> Record:
    """The record in a file's bytes. Raises BadFile."""
    text_files.check_size(len(data), MAX_RECORD_BYTES)
    whole, torn_line = cut_torn_line(data)
    text = decode(whole)
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise BadFile("empty_file")
    with placed("on_line", line=lines[0][0]):
        header = Header.from_dict(_object(lines[0][1]))
    entries = []
    for number, line in lines[1:]:
        with placed("on_line", line=number):
            entries.append(entry := entry_from_dict(_object(line)))
            if isinstance(entry, Deal) and version_for(entry) > header.version:
                key = "head_starts" if entry.head_starts else "joined"
                raise BadFile("unknown_field", key=quoted(key))
    return Record(header, tuple(entries), tuple(number for number, _ in lines[1:]), torn_line)


def cut_torn_line(data: bytes) -> tuple[bytes, int | None]:
    """The bytes up to the end of the last whole line, and the number of a torn one after it.

    A crash can cut a character in two. Without its zero bytes, a line's JSON is plain to see in
    any encoding.
    """
    whole, number = data.rstrip(_BLANK), None
    start = max(whole.rfind(b"\n"), whole.rfind(b"\r")) + 1
    last = whole[start:].replace(b"\0", b"").decode("latin-1").strip()
    if b"}" in whole[:start] and _is_torn(last):
        number = len(whole.replace(b"\0", b"").splitlines())
        whole = whole[:start].rstrip(_BLANK)
    if data.startswith(BOM_UTF16_LE) and len(whole) % 2:
        whole += b"\0"  # the second half of its last character
    return whole, number


def _object(line: str) -> dict[str, Any]:
    text_files.check_size(len(line), MAX_LINE_BYTES)
    text_files.check_depth(line)
    try:
        value = _JSON.decode(line)
    except BadFile:
        raise
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise BadFile("not_json")
    return value


def _is_torn(line: str) -> bool:
    """The start of an object that never closes."""
    try:
        _object(line)
    except BadFile as problem:
        unclosed = line.count("{") > line.count("}") or not line.endswith("}")
        return problem.code == "not_json" and line.startswith("{") and unclosed
    return False


def replay(record: Record, into: RecordedMatch | None = None) -> Iterator[Recorded]:
    """Redo each entry, on `into` if you want to look at the match as it goes.

    Raises WrongRecord at the first move, shuffle or score that is wrong.
    """
    recorded, audit = into or RecordedMatch(record.header), Audit()
    for line, entry in zip(record.lines, record.entries, strict=True):
        with placed("on_line", line=line):
            outcome = recorded.redo(entry)
            audit.check(entry, recorded.players)
        yield outcome


def verify(record: Record) -> RecordedMatch:
    """The match after its last entry. Raises WrongRecord, naming the first line that is wrong."""
    recorded = RecordedMatch(record.header)
    for _ in replay(record, recorded):
        pass
    if record.torn_line:
        with placed("on_line", line=record.torn_line):
            raise WrongRecord("torn_line")
    return recorded
