"""Tables in PostgreSQL, shared by any number of nodes."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from unomesa.hosting.logs import Conflict, Damaged, StoreDown
from unomesa.server.store.base import OnAppend, Store
from unomesa.server.store.rows import BadDatabase, Row

CHANNEL = "unomesa"
SCHEMA_LOCK = 0x756E6F6D657361  # "unomesa"
# A database that vanishes without a word must become an error in seconds. The URL's own win.
DEFAULTS = {
    "application_name": "unomesa",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
SESSION = """
    SET client_encoding = 'UTF8';
    SET statement_timeout = '10s';
    SET idle_in_transaction_session_timeout = '30s';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'
"""
# A notification goes out at commit, and only then. Its payload, a code and a number, is far below
# the limit of 8,000 bytes.
APPEND = f"""
    WITH stored AS (
        INSERT INTO entries SELECT * FROM unnest(
            ?::text[], ?::int[], ?::float8[], ?::text[], ?::bool[], ?::int8[], ?::int8[]
        ) RETURNING code, seq
    )
    SELECT pg_notify('{CHANNEL}', code || ' ' || max(seq)) FROM stored GROUP BY code
"""


class PostgresStore(Store):
    """The log's primary key settles races between nodes; NOTIFY tells the others sooner."""

    BEGIN_WRITE = "BEGIN"
    BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    JSON_PAIRS = "json_each_text(?::json)"
    LINES = "convert_to(string_agg(seq || ' ' || body, chr(10)), 'UTF8')"

    def __init__(self, url: str, *, create: bool = True) -> None:
        super().__init__()
        try:
            self._options: dict[str, Any] = DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            # The driver's message would quote the URL, password and all.
            raise BadDatabase("db_bad_url") from None
        database = self._options.get("dbname") or os.environ.get("PGDATABASE", "")
        self.name = f"PostgreSQL ({database})" if database else "PostgreSQL"
        self._open(create=create)

    def append(self, rows: Sequence[Row]) -> None:
        """Stores all the rows durably, or none of them, and tells the other nodes."""
        # In key order, so that two nodes' groups cannot deadlock on each other's rows.
        ordered = sorted(rows, key=lambda row: (row.code, row.seq))
        self._sql(APPEND, [list(column) for column in zip(*ordered, strict=True)])

    def listen(self, on_append: OnAppend, stop: threading.Event) -> None:
        """Passes on notifications until stopped. Those sent while it reconnects are lost."""
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.2):
                        code, _, seq = notice.payload.partition(" ")
                        if seq.isdecimal():
                            on_append(code, int(seq))
            stop.wait(0.5)

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(autocommit=True, **self._options)
        connection.execute(SESSION)
        return connection

    def _sql(self, query: str, arguments: Sequence[Any] = ()) -> list[Any]:
        kept = self._connections.get(threading.get_ident())
        was_idle = kept is not None and kept.info.transaction_status == TransactionStatus.IDLE
        try:
            cursor = self._connection().execute(query.replace("?", "%s"), arguments or None)
            return list(cursor.fetchall()) if cursor.description else []
        except psycopg.errors.UniqueViolation as error:
            raise Conflict from error
        except (psycopg.errors.DataCorrupted, psycopg.errors.IndexCorrupted) as error:
            raise Damaged(error.diag.message_primary) from error
        except psycopg.Error as error:
            stale = was_idle and kept is not None and kept.closed
            self._hang_up()
            if stale:
                # PostgreSQL restarted since this connection was last used. Trying again is safe:
                # an append that did go through now conflicts with itself.
                return self._sql(query, arguments)
            # Only the first line: the detail can quote a row, and with it a hand.
            raise StoreDown(str(error).partition("\n")[0]) from None

    def _has_schema(self) -> bool:
        query = """SELECT 1 FROM pg_tables
            WHERE tablename = 'unomesa' AND schemaname = ANY (current_schemas(false))"""
        return bool(self._sql(query))

    def _prepare(self) -> None:
        """Each connection's session sets all that is needed."""

    def _lock_schema(self) -> None:
        self._sql("SELECT pg_advisory_xact_lock(?)", (SCHEMA_LOCK,))
