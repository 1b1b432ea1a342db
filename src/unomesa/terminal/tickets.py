"""The tokens of the seats taken from this computer, so that joining again gets the seat back."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from unomesa.protocol import Link
from unomesa.terminal.words import folded

VERSION = 1
_MAX_BYTES = 4096


@dataclass(frozen=True, slots=True)
class KeptToken:
    """A seat's secret, and the file that keeps it."""

    token: str
    path: Path


@dataclass(frozen=True, slots=True)
class Tickets:
    """One file for each table and name, readable by its owner alone."""

    folder: Path

    def find(self, link: Link, name: str | None) -> KeptToken | None:
        """The seat taken at this table under this name, or without a name the latest one."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            paths = self.folder.glob(
                f"{_digest(str(link))}-{_digest(folded(name)) if name else '*'}.json"
            )
            path = max(paths, key=lambda path: path.stat().st_mtime_ns)
            with path.open("rb") as file:
                token = json.loads(file.read(_MAX_BYTES))["token"]
            if isinstance(token, str) and token.isascii():
                return KeptToken(token, path)
        return None

    def keep(self, link: Link, name: str, token: str) -> None:
        """Raises OSError if it cannot be written."""
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle, temporary = tempfile.mkstemp(dir=self.folder)
        with os.fdopen(handle, "w", encoding="ascii") as file:
            json.dump({"version": VERSION, "link": str(link), "name": name, "token": token}, file)
        Path(temporary).replace(self.folder / f"{_digest(str(link))}-{_digest(folded(name))}.json")


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
