"""Tables in one SQLite file."""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from unomesa.server.store.base import Hint, Store
from unomesa.server.store.rows import BadDatabase, Conflict, Damaged, StoreDown

BUSY_SECONDS = 3  # how long a write waits for another process's


class SqliteStore(Store):
    """WAL mode, with the log synced at every commit."""

    # A deferred transaction that turns into a write fails at once when busy; this one waits.
    BEGIN_WRITE = "BEGIN IMMEDIATE"
    BEGIN_SNAPSHOT = "BEGIN"
    JSON_PAIRS = "json_each(?)"
    LINES = "CAST(group_concat(seq || ' ' || body, char(10)) AS BLOB)"

    def __init__(self, path: Path, *, create: bool = True) -> None:
        super().__init__()
        self.path, self.name = path, str(path)
        try:
            if not path.exists():
                if not create:
                    raise BadDatabase("db_missing", db=self.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)  # it holds everyone's cards
        except OSError as error:
            raise BadDatabase("db_cannot_open", db=self.name, reason=error.strerror) from error
        self._open(create=create)

    def listen(self, hint: Hint, stop: threading.Event) -> None:
        """SQLite has no notifications: another process's writes are found by polling."""

    def close_as_one_file(self) -> None:
        """Closes a copy so that it needs no files beside it, even on a read-only disk."""
        self._sql("PRAGMA journal_mode = DELETE")
        self.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # With NORMAL, WAL mode syncs only at checkpoints, and a power cut can undo a commit.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS: plain fsync stops at the disk's cache
        # Bytes that were damaged on disk must not stop a backup of everything else.
        connection.text_factory = lambda text: text.decode(errors="replace")
        return connection

    def _sql(self, query: str, arguments: Sequence[Any] = ()) -> list[Any]:
        try:
            return list(self._connection().execute(query, arguments))
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.DatabaseError as error:
            corrupt = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT
            raise (Damaged if corrupt else StoreDown)(str(error)) from error

    def _prepare(self) -> None:
        # The mode is kept in the file. Two processes that change it at once do not wait for each
        # other: one is told at once that the file is busy.
        for _ in range(10):
            with suppress(StoreDown):
                self._sql("PRAGMA journal_mode = WAL")
                return
            time.sleep(0.05)
        self._sql("PRAGMA journal_mode = WAL")

    def _has_schema(self) -> bool:
        names = [name for (name,) in self._sql("SELECT name FROM sqlite_master")]
        if names and "unomesa" not in names:
            raise BadDatabase("db_foreign", db=self.name)
        return bool(names)

    def _lock_schema(self) -> None:
        """BEGIN IMMEDIATE already keeps every other writer out."""
