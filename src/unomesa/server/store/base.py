"""The store's interface, and the SQL that both databases share.

Calls block, and may come from any thread. Each thread keeps one connection, so the server's few
threads bound the connections, and there is no pool to run dry.
"""

from __future__ import annotations

import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import orjson

from unomesa.hosting.logs import LAST, Conflict, Damaged, Receipt, StoreDown
from unomesa.server.store import schema
from unomesa.server.store.rows import KEPT, BadDatabase, Claim, Row

OnAppend = Callable[[str, int], None]  # a table's code, and a seq that its log has reached
Attendee = tuple[str, int]  # a table's code, and a person at it

_FILED = "command IS NULL AND content IS NOT NULL"
_LAST_AT = "(SELECT at FROM entries WHERE code = t.code ORDER BY seq DESC LIMIT 1)"
_EXISTS = "EXISTS (SELECT 1 FROM entries WHERE code = ? AND seq = 1)"
_UNFINISHED = "unfinished "  # and a code, is the key of a claim
_SCRAP_ROWS = 2000
_ROWS_AT_ONCE = 4000  # SQLite takes 32,766 values in a statement
_CHECKPOINT = "(SELECT coalesce(max(seq), 1) FROM entries WHERE code = ? AND checkpoint)"


class Store(ABC):
    """Tables' logs, and leases that say who is connected to which node."""

    name: str  # for messages: never holds a password
    secret: bytes  # shared by every node; codes and tokens derive from it

    # What the two dialects spell differently.
    BEGIN_WRITE: str
    BEGIN_SNAPSHOT: str
    JSON_PAIRS: str  # a JSON object as rows of (key, value)
    LINES: str  # "seq body" of each row, as one value in bytes

    def __init__(self) -> None:
        self._connections: dict[int, Any] = {}

    # The log

    def append(self, rows: Sequence[Row]) -> None:
        """Stores all the rows durably, or none of them."""
        if len(rows) > _ROWS_AT_ONCE:
            with self.transaction():
                for first in range(0, len(rows), _ROWS_AT_ONCE):
                    self.append(rows[first : first + _ROWS_AT_ONCE])
            return
        marks = ",".join(["(?,?,?,?,?,?,?)"] * len(rows))
        self._sql(f"INSERT INTO entries VALUES {marks}", [value for row in rows for value in row])

    def read(self, code: str, start: int | None = None, most: int = LAST) -> list[tuple[int, Any]]:
        """(seq, entry) from `start` on, or else from the last checkpoint."""
        if start is None:
            found = self._entries(f"seq >= {_CHECKPOINT}", code, code)
        else:
            found = self._entries("seq BETWEEN ? AND ?", code, start, min(start + most - 1, LAST))
        if found and found[-1][0] - (start or found[0][0]) + 1 != len(found):
            raise Damaged("an entry is missing")
        return found

    def play(self, code: str, first: int, last: int) -> list[Any]:
        """The deals and moves between two seqs, without whatever else happened meanwhile."""
        # A quote inside a name is escaped, so no name can pass for these.
        kinds = [f'%"type":"{kind}"%' for kind in ("moved", "dealt", "called", "recorded")]
        where = f"seq BETWEEN ? AND ? AND ({' OR '.join(['body LIKE ?'] * len(kinds))})"
        return [entry for _, entry in self._entries(where, code, first, last, *kinds)]

    def filed(self, code: str, match: int) -> Any:
        """The entry that files this match, or None."""
        found = self._entries(f"{_FILED} AND content = ?", code, match)
        return found[-1][1] if found else None

    def summaries(self, code: str, most: int, before: int = LAST) -> list[Any]:
        """Of the last matches before this one in which a round was finished, by number."""
        # A scorepad's match is filed again when it is corrected.
        last = f"""SELECT seq FROM entries f WHERE code = ? AND {_FILED}
            AND content > {KEPT} AND content < ? AND body NOT LIKE ?
            AND seq = (SELECT max(+seq) FROM entries
                WHERE code = f.code AND {_FILED} AND content = f.content)
            ORDER BY content DESC LIMIT ?"""
        found = self._entries(f"seq IN ({last})", code, code, before, '%"rounds":[]%', most)
        return sorted((entry["summary"] for _, entry in found), key=lambda one: one["number"])

    def _entries(self, where: str, code: str, *arguments: Any) -> list[tuple[int, Any]]:
        # One value, not a row each: every row fetched would wait its turn for the GIL.
        [(text,)] = self._sql(
            f"SELECT {self.LINES} FROM entries WHERE code = ? AND {_EXISTS} AND {where}",
            (code, code, *arguments),
        )
        try:
            lines = (line.partition(b" ") for line in (text or b"").splitlines())
            return sorted({int(seq): orjson.loads(body) for seq, _, body in lines}.items())
        except ValueError:
            raise Damaged("an entry is not JSON") from None

    def receipt(self, code: str, command: int) -> tuple[Any, Receipt] | None:
        """The first entry and the receipt of the stored command with this id, if there is one."""
        query = "SELECT body, content FROM entries WHERE code = ? AND command = ?"
        found = self._sql(query, (code, command))
        return (orjson.loads(found[0][0]), Receipt(command, found[0][1])) if found else None

    def opened_by(self, command: int) -> tuple[str, Receipt] | None:
        """The code and receipt of the table that the command with this id opened, if any."""
        query = "SELECT code, content FROM entries WHERE seq = 1 AND command = ?"
        found = self._sql(query, (command,))
        return (found[0][0], Receipt(command, found[0][1])) if found else None

    def opened_with(self, seed: int) -> list[str]:
        """The codes of the tables whose first entry seems to have this seed."""
        query = "SELECT code FROM entries WHERE seq = 1 AND body LIKE ? ORDER BY code"
        return [code for (code,) in self._sql(query, (f'%"seed":{seed}%',))]

    def moved(self, heads: Mapping[str, int]) -> dict[str, int]:
        """The last seq of each table whose log does not end at the given one; 0 if it is gone."""
        last = "(SELECT coalesce(max(seq), 0) FROM entries WHERE code = key)"
        query = f"SELECT key, {last} FROM {self.JSON_PAIRS} WHERE CAST(value AS INTEGER) <> {last}"
        return dict(self._sql(query, (orjson.dumps(heads).decode(),)))

    @abstractmethod
    def listen(self, on_append: OnAppend, stop: threading.Event) -> None:
        """Passes on news of other nodes' writes until stopped. Some may be missed: poll too."""

    # Presence

    def lease(self, node: str, until: float, changes: Mapping[Attendee, bool]) -> None:
        """Records who has come to this node and who has left it."""
        with self.transaction():
            for (code, person), here in changes.items():
                key = (code, person, node)
                self._sql("DELETE FROM leases WHERE code = ? AND person = ? AND node = ?", key)
                if here:
                    self._sql("INSERT INTO leases VALUES (?,?,?,?)", (*key, until))

    def renew(self, node: str, until: float) -> None:
        """Extends all of a node's leases. Those of a dead node run out."""
        self._sql("UPDATE leases SET until = ? WHERE node = ?", (until, node))

    def elsewhere(self, node: str, codes: Collection[str], now: float) -> dict[str, set[int]]:
        """Who is connected to these tables through any other node."""
        # A lease that ends far ahead was made before the clock was set back.
        query = f"""SELECT code, person FROM leases
            WHERE code IN (SELECT key FROM {self.JSON_PAIRS}) AND node <> ?
            AND until > ? AND until < ?"""
        people: dict[str, set[int]] = {code: set() for code in codes}
        wanted = orjson.dumps(dict.fromkeys(codes, 0)).decode()
        for code, person in self._sql(query, (wanted, node, now, now + 60)):
            people[code].add(person)
        return people

    # Logs with no first entry, which are no tables: see runtime/unfinished.py

    def claim(self, claim: Claim) -> bool:
        """Takes a code, from any other holder too. False if a table has it."""
        with self.transaction():
            self.keep(_UNFINISHED + claim.code, f"{claim.holder} {claim.until}")
            if taken := self._sql(f"SELECT 1 WHERE {_EXISTS}", (claim.code,)):
                self.release(claim)
        return not taken

    def stage(self, claim: Claim, rows: Sequence[Row]) -> None:
        """Stores rows under a claim. The first entry ends it, and makes them a table."""
        with self.transaction():
            self._extend(claim)
            self.append(rows)
            if rows[0].seq == 1:
                self.release(claim)

    def scrap(self, claim: Claim) -> bool:
        """Deletes some of the rows under a claim. False if there were none."""
        with self.transaction():
            self._extend(claim)
            return bool(self._scrap(claim.code))

    def release(self, claim: Claim) -> None:
        """Ends a claim, if it still stands."""
        query = "DELETE FROM unomesa WHERE key = ? AND value LIKE ?"
        self._sql(query, (_UNFINISHED + claim.code, f"{claim.holder} %"))

    def unfinished(self) -> dict[str, float]:
        """When the claim on each such code runs out."""
        found = self._sql("SELECT key, value FROM unomesa WHERE key LIKE ?", (f"{_UNFINISHED}%",))
        return {key.removeprefix(_UNFINISHED): float(value.split()[1]) for key, value in found}

    def _extend(self, claim: Claim) -> None:
        query = "UPDATE unomesa SET value = ? WHERE key = ? AND value LIKE ? RETURNING key"
        value, key = f"{claim.holder} {claim.until}", _UNFINISHED + claim.code
        if not self._sql(query, (value, key, f"{claim.holder} %")):
            raise Conflict

    def _scrap(self, code: str) -> int:
        """From the end: until its second entry goes, no new table can be opened under the code."""
        query = f"""DELETE FROM entries WHERE code = ? AND NOT {_EXISTS} AND seq IN (
            SELECT seq FROM entries WHERE code = ? ORDER BY seq DESC LIMIT ?) RETURNING seq"""
        return len(self._sql(query, (code, code, code, _SCRAP_ROWS)))

    # Housekeeping

    def check(self) -> None:  # noqa: B027 (only a file can go missing)
        """Makes sure that writes still go where the next start will look. Raises StoreDown."""

    def short_of_space(self) -> bool:
        """Whether its disk is nearly full, as far as it can be known from here."""
        return False

    def count(self) -> int:
        """The number of tables."""
        return int(self._sql("SELECT count(*) FROM entries WHERE seq = 1")[0][0])

    def codes(self) -> list[str]:
        """Every table's code."""
        return [code for (code,) in self._sql("SELECT code FROM entries WHERE seq = 1")]

    def last_changes(self) -> dict[str, float]:
        """When each table last changed, or was imported if that is later."""
        found = self._sql(f"SELECT code, at, {_LAST_AT} FROM entries t WHERE seq = 1")
        return {code: max(first, last) for code, first, last in found}

    def idle(self, since: float) -> list[str]:
        """The tables that are not kept, and have not changed since this time."""
        kept = self.kept()
        return [code for code, at in self.last_changes().items() if at < since and code not in kept]

    def kept(self) -> set[str]:
        """The codes of the tables that their hosts have kept."""
        query = f"""SELECT code FROM entries WHERE {_FILED} AND content = {KEPT}
            INTERSECT SELECT code FROM entries WHERE seq = 1"""
        return {code for (code,) in self._sql(query)}

    def delete(self, code: str) -> None:
        """Removes a table. The rest of a long log is left unfinished, for a sweep."""
        with self.transaction():
            self._sql("DELETE FROM entries WHERE code = ? AND seq = 1", (code,))
            self._forget(code)

    def expire(self, code: str, idle_since: float) -> bool:
        """Deletes a table, unless it is kept, or has changed or been attended since this time."""
        query = f"""DELETE FROM entries WHERE code = ? AND seq = 1
            AND NOT EXISTS (SELECT 1 FROM entries WHERE code = ? AND {_FILED} AND content = {KEPT})
            AND NOT EXISTS (SELECT 1 FROM entries WHERE code = ? AND at >= ?)
            AND NOT EXISTS (SELECT 1 FROM leases WHERE code = ? AND until >= ?) RETURNING seq"""
        with self.transaction():
            gone = bool(self._sql(query, (code, code, code, idle_since, code, idle_since)))
            if gone:
                self._forget(code)
        return gone

    def _forget(self, code: str) -> None:
        for table in ("leases", "damaged"):
            self._sql(f"DELETE FROM {table} WHERE code = ?", (code,))
        if self._scrap(code) == _SCRAP_ROWS:
            self.keep(_UNFINISHED + code, "nobody 0")

    def wipe(self) -> None:  # noqa: B027 (PostgreSQL's files are its operator's)
        """Overwrites any copy of what has been deleted."""

    def drop_leases(self, before: float) -> None:
        """Forgets the leases that ran out before this time."""
        self._sql("DELETE FROM leases WHERE until < ?", (before,))

    def mark(self, code: str, damage: str | None) -> None:
        """Notes why a table was set aside, or that it no longer is. Its log is left alone."""
        self._sql("DELETE FROM damaged WHERE code = ?", (code,))
        if damage is not None:
            self._sql("INSERT INTO damaged VALUES (?,?) ON CONFLICT DO NOTHING", (code, damage))

    def damaged(self) -> dict[str, str]:
        """The tables that were set aside, and why."""
        return dict(self._sql("SELECT code, reason FROM damaged"))

    def setting(self, key: str) -> str | None:
        """A value kept for the whole database."""
        found = self._sql("SELECT value FROM unomesa WHERE key = ?", (key,))
        return str(found[0][0]) if found else None

    def keep(self, key: str, value: str) -> None:
        """Keeps a value for the whole database."""
        query = "INSERT INTO unomesa VALUES (?,?) ON CONFLICT (key) DO UPDATE SET value = ?"
        self._sql(query, (key, value, value))

    def rows(self, code: str, after: int = 0, most: int = LAST) -> list[Row]:
        """A table's log exactly as stored, for a copy."""
        query = "SELECT * FROM entries WHERE code = ? AND seq > ? ORDER BY seq LIMIT ?"
        found = self._sql(query, (code, after, most))
        return [Row(*row)._replace(checkpoint=bool(row[4])) for row in found]

    def discard(self, code: str) -> None:
        """Takes back the rows of a table that could be copied only in part."""
        self._sql("DELETE FROM entries WHERE code = ?", (code,))

    # Connections

    @contextmanager
    def transaction(self, *, snapshot: bool = False) -> Iterator[None]:
        """Makes this thread's calls one write, or with `snapshot` reads of one moment."""
        self._sql(self.BEGIN_SNAPSHOT if snapshot else self.BEGIN_WRITE)
        try:
            yield
            self._sql("COMMIT")
        except BaseException:
            self._hang_up()  # rolls back, whatever state the connection is in
            raise

    def close(self) -> None:
        """Closes every thread's connection."""
        while self._connections:
            self._connections.popitem()[1].close()

    def _connection(self) -> Any:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._connect()
        return self._connections[thread]

    def _hang_up(self) -> None:
        if connection := self._connections.pop(threading.get_ident(), None):
            connection.close()

    def _open(self, *, create: bool) -> None:
        """Checks the version before writing anything. A store that is only read stays as it is."""
        try:
            version = self._version()
            if not version and not create:
                raise BadDatabase("db_foreign", db=self.name)
            if create:
                self._prepare()
                self.migrate()
            self.secret = bytes.fromhex(self.setting("secret") or "")
        except (StoreDown, Damaged) as error:
            raise BadDatabase("db_cannot_open", db=self.name, reason=str(error)) from error
        finally:
            self._hang_up()

    def migrate(self) -> None:
        """Takes the schema's steps that are missing."""
        if self._version() == len(schema.MIGRATIONS):
            return
        with self.transaction():
            self._lock_schema()
            version = self._version()  # another node may have got here first
            for step in schema.MIGRATIONS[version:]:
                for statement in step:
                    self._sql(statement)
            if not version:
                self.keep("secret", secrets.token_hex(32))
            self.keep("version", str(len(schema.MIGRATIONS)))

    def _version(self) -> int:
        if not self._has_schema():
            return 0
        version, known = self.setting("version") or "", len(schema.MIGRATIONS)
        if not version.isdecimal() or int(version) > known:
            raise BadDatabase("db_newer", db=self.name, version=version[:9], known=known)
        return int(version)

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _sql(self, query: str, arguments: Sequence[Any] = ()) -> list[Any]:
        """Runs one statement, and turns the driver's errors into ours."""

    @abstractmethod
    def _has_schema(self) -> bool: ...

    @abstractmethod
    def _prepare(self) -> None:
        """Readies a database of a known version to be written to."""

    @abstractmethod
    def _lock_schema(self) -> None: ...
