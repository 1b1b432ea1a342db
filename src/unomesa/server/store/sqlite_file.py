"""Noticing that an open SQLite database has lost its name, and putting it back."""

from __future__ import annotations

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

Identity = tuple[int, int] | None


def identity(path: Path) -> Identity:
    """Which file has this name, if any."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def beside(path: Path, suffix: str) -> Path:
    """One of the files that SQLite keeps next to a database."""
    return path.with_name(path.name + suffix)


def copy_out(connection: sqlite3.Connection, path: Path) -> Path:
    """All that a connection can still read, as a new file next to `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    copy = path.with_name(f"{path.stem}-rescued-{secrets.token_hex(3)}{path.suffix}")
    copy.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(copy)) as target:
            connection.backup(target)
    except sqlite3.Error:
        copy.unlink()
        raise
    return copy


def put_back(copy: Path, path: Path) -> None:
    """Gives the copy the database's name. No connection to the old file may be open."""
    for suffix in ("-wal", "-shm"):
        beside(path, suffix).unlink(missing_ok=True)
    copy.replace(path)
