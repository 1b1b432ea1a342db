"""Saving a record as it is made, so that a crash loses nothing."""

from __future__ import annotations

import json
import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from unomesa.records import text_files
from unomesa.records.entries import Header, RecordEntry, version_for
from unomesa.records.errors import SaveFailed, placed
from unomesa.records.reading import MAX_RECORD_BYTES, Record, cut_torn_line, parse_record
from unomesa.text import system_cause

_HEADER_START = 128  # bytes: the format and the version come first
_WIDE = {BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}  # where ASCII is not one byte


def record_text(header: Header, entries: Sequence[RecordEntry] = ()) -> str:
    """A whole record as JSON Lines, in the oldest version that can say it."""
    header = replace(header, version=max(map(version_for, entries), default=1))
    return _line(header) + "".join(map(_line, entries))


def _line(item: Header | RecordEntry) -> str:
    # Later lines are ASCII, so that they fit a file that an editor saved in another encoding.
    return json.dumps(item.to_dict(), ensure_ascii=not isinstance(item, Header)) + "\n"


class RecordFile:
    """An append-only record on disk. Get one from `create` or `resume`."""

    def __init__(self, path: Path, *, size: int, whole: int, encoding: str = "utf-8") -> None:
        self.path = path
        self._size = size  # as we last left it
        self._whole = whole  # up to the end of its last whole line
        self._encoding = encoding
        self._unsaved = ""
        self._version = 1  # that the lines saved from here need

    @classmethod
    def create(cls, path: Path, header: Header) -> RecordFile:
        """Start a new file, making its folder. Raises SaveFailed, also if the file exists."""
        with placed("in_file", path=path):
            if os.path.lexists(path):
                raise SaveFailed("file_exists")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(exist_ok=False)
            except OSError as error:
                raise SaveFailed("save_failed", cause=system_cause(error)) from None
        file = cls(path, size=0, whole=0)
        file.append(header)
        return file

    @classmethod
    def resume(cls, path: Path) -> tuple[RecordFile, Record]:
        """Open a record to carry on. A torn last line is dropped by the next save."""
        with placed("in_file", path=path):
            data = text_files.read_bytes(path, MAX_RECORD_BYTES)
            record = parse_record(data)
        whole, _ = cut_torn_line(data)
        encoding = _WIDE.get(data[:2], "utf-8")
        file = cls(path, size=len(data), whole=len(whole), encoding=encoding)
        file._unsaved = "\n"
        return file, record

    def append(self, item: Header | RecordEntry) -> None:
        """Save one more line, down to the disk. After a SaveFailed, the next call saves it too."""
        self._unsaved += _line(item)
        if not isinstance(item, Header):
            self._version = max(self._version, version_for(item))
        self.save()

    def save(self) -> None:
        """Write whatever is not yet on the disk. Raises SaveFailed."""
        with placed("in_file", path=self.path):
            try:
                self._write(self._unsaved.encode(self._encoding))
            except OSError as error:
                raise SaveFailed("save_failed", cause=system_cause(error)) from None
        self._unsaved = ""

    def _write(self, data: bytes) -> None:
        with self.path.open("r+b", buffering=0) as file:
            if os.fstat(file.fileno()).st_size != self._size:
                raise SaveFailed("file_changed")
            try:
                if self._version > 1:
                    self._raise_version(file)
                file.truncate(file.seek(self._whole))
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
                self._whole = file.tell()
            finally:
                self._size = os.fstat(file.fileno()).st_size

    def _raise_version(self, file: BinaryIO) -> None:
        """One digit of the header changes, so that an older release asks for an update."""
        start = file.read(_HEADER_START)
        *older, new = (f'"version": {n + 1}'.encode(self._encoding) for n in range(self._version))
        if (at := max(map(start.find, older))) >= 0:
            file.seek(at)
            file.write(new)
