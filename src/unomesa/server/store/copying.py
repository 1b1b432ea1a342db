"""Backup, restore and moving house are all one thing: a copy from one store to another."""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from unomesa.hosting.logs import Damaged
from unomesa.server.store.base import Store
from unomesa.server.store.rows import BadDatabase
from unomesa.server.store.sqlite import SqliteStore

ROWS_AT_ONCE = 1000


def copy(source: Store, target: Store) -> tuple[int, list[str]]:
    """Copies one moment of a store, which may be in use, into an empty one; all or nothing.

    Returns the number of tables copied, and the codes of any that the source could not read.
    """
    unreadable = []
    with source.transaction(snapshot=True), target.transaction():
        if target.count():
            raise BadDatabase("db_not_empty", db=target.name)
        codes = source.codes()
        for code in codes:
            try:
                after = 0
                while rows := source.rows(code, after, ROWS_AT_ONCE):
                    target.append(rows)
                    after = rows[-1].seq
            except Damaged:
                unreadable.append(code)
                target.discard(code)
        for code, reason in source.damaged().items():
            target.mark(code, reason)
        target.keep("secret", source.secret.hex())
        target.keep("owner", source.setting("owner") or "")
    target.secret = source.secret
    return len(codes) - len(unreadable), unreadable


def back_up(source: Store, path: Path) -> tuple[int, list[str]]:
    """Copies a store into a new SQLite file, which gets its name only once it is whole."""
    if os.path.lexists(path):
        raise BadDatabase("db_file_exists", db=str(path))
    partial = path.parent / f".{secrets.token_hex(6)}.partial"
    target = SqliteStore(partial)
    try:
        copied = copy(source, target)
        target.close_as_one_file()
        partial.rename(path)
    except OSError as error:
        raise BadDatabase("db_cannot_open", db=str(path), reason=error.strerror) from error
    finally:
        target.close()
        partial.unlink(missing_ok=True)
    return copied
