"""Tables in one SQLite file."""

from __future__ import annotations

import logging
import shutil
import sqlite3
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from unomesa.hosting.logs import Conflict, Damaged, StoreDown
from unomesa.server.store import sqlite_file
from unomesa.server.store.base import OnAppend, Store
from unomesa.server.store.rows import BadDatabase

log = logging.getLogger(__name__)

BUSY_SECONDS = 3  # how long a write waits for another process's
STILL_BUSY_SECONDS = 0.05  # the same, until one has gone through again
COMMITS_PER_CHECKPOINT = 100
SPARE_BYTES = 200 * 1000 * 1000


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
        self._file = sqlite_file.identity(path)
        self._wal: sqlite_file.Identity = None  # known once the store is being served
        self._lost: str | None = None  # why nothing can be written
        self._commits = 0
        self._patient = True  # false once a write has found the file locked
        self._in_use: dict[int, threading.Lock] = defaultdict(threading.Lock)  # by thread
        self._open(create=create)

    def check(self) -> None:
        """If the file has been deleted or moved, writes it again from the open connection."""
        file, wal = map(sqlite_file.identity, (self.path, sqlite_file.beside(self.path, "-wal")))
        if file == self._file and self._wal in (None, wal):
            self._sql("SELECT 1 FROM unomesa LIMIT 1")  # this thread holds both files open
            self._wal, self._lost = (
                sqlite_file.identity(sqlite_file.beside(self.path, "-wal")),
                None,
            )
            return
        if not (self._lost and file):
            try:
                self._rescue(name_is_free=file in (None, self._file))
            except (OSError, sqlite3.Error) as error:
                self._lost = f"it was deleted or moved, and cannot be written again ({error})"
        if self._lost:
            raise StoreDown(self._lost)

    def _rescue(self, *, name_is_free: bool) -> None:
        copy = sqlite_file.copy_out(self._connection(), self.path)
        if not name_is_free:
            self._lost = f"another file has taken its place; its tables are saved in {copy}"
            return
        with ExitStack() as stack:
            for lock in list(self._in_use.values()):
                stack.enter_context(lock)
            self.close()
            sqlite_file.put_back(copy, self.path)
            self._file, self._wal, self._lost = sqlite_file.identity(self.path), None, None
        log.warning(
            "%s was deleted or moved, and has been written again with every move", self.name
        )
        self._prepare()
        self.check()

    def listen(self, on_append: OnAppend, stop: threading.Event) -> None:
        """SQLite has no notifications: another process's writes are found by polling."""

    def short_of_space(self) -> bool:
        """There must be room for the day's copy, and then to play."""
        try:
            return shutil.disk_usage(self.path).free < self.path.stat().st_size + SPARE_BYTES
        except OSError:
            return False  # `check` deals with a file that has gone

    def wipe(self) -> None:
        """The write-ahead log has copies of deleted pages, so it is emptied."""
        with suppress(sqlite3.Error):  # then later writes overwrite them
            self._checkpoint(self._connection())
        self._sql("PRAGMA journal_size_limit = 0")
        self.keep("deleted", str(time.time()))  # the first commit after a checkpoint restarts it
        self._sql("PRAGMA journal_size_limit = -1")

    def copy_into(self, path: Path) -> None:
        """One moment of the database, as a new file."""
        try:
            with closing(self._connect()) as connection:
                connection.execute("VACUUM INTO ?", (str(path),))
        except sqlite3.Error as error:
            raise StoreDown(str(error)) from error

    def close_as_one_file(self) -> None:
        """Closes a copy so that it needs no files beside it, even on a read-only disk."""
        self._sql("PRAGMA journal_mode = DELETE")
        self.close()

    def _connect(self) -> sqlite3.Connection:
        if sqlite_file.identity(self.path) != self._file:
            raise StoreDown(self._lost or "it was deleted or moved")
        patience = BUSY_SECONDS if self._patient else STILL_BUSY_SECONDS
        connection = sqlite3.connect(
            self.path, timeout=patience, isolation_level=None, check_same_thread=False
        )
        # With NORMAL, WAL mode syncs only at checkpoints, and a power cut can undo a commit.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS: plain fsync stops at the disk's cache
        connection.execute("PRAGMA wal_autocheckpoint = 0")  # see `_checkpoint`
        connection.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
        # Bytes that were damaged on disk must not stop a backup of everything else.
        connection.text_factory = lambda text: text.decode(errors="replace")
        return connection

    def _sql(self, query: str, arguments: Sequence[Any] = ()) -> list[Any]:
        thread, writes = threading.get_ident(), not query.startswith(("SELECT", "PRAGMA"))
        if writes and self._lost:
            raise StoreDown(self._lost)
        try:
            with self._in_use[thread]:
                connection = self._connection()
                rows = list(connection.execute(query, arguments))
                if writes and not connection.in_transaction:
                    self._committed(connection)
                return rows
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY and self._wal:
                self._be_patient(self._connection(), patient=False)
            raise (Damaged if code == sqlite3.SQLITE_CORRUPT else StoreDown)(str(error)) from error

    def _be_patient(self, connection: sqlite3.Connection, *, patient: bool) -> None:
        """Otherwise each write in the queue would add its own wait to a player's."""
        self._patient = patient
        seconds = BUSY_SECONDS if patient else STILL_BUSY_SECONDS
        connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _committed(self, connection: sqlite3.Connection) -> None:
        self._commits += 1
        with suppress(sqlite3.Error, StoreDown):  # the commit stands, whatever happens here
            if not self._patient:
                self._be_patient(connection, patient=True)
            if self._commits % COMMITS_PER_CHECKPOINT == 0:
                self._checkpoint(connection)

    def _checkpoint(self, connection: sqlite3.Connection) -> None:
        """Before 3.51.3, SQLite can lose pages if a commit lands just as a checkpoint starts.

        So none starts by itself, and ours holds the write lock, which keeps out every process.
        """
        with closing(self._connect()) as guard:
            guard.execute("BEGIN IMMEDIATE")
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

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
