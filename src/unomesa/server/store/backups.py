"""The copies that a server makes of its own SQLite file."""

from __future__ import annotations

from datetime import date, timedelta
from pathlib import Path

from unomesa.server.store.sqlite import SqliteStore

MOST = 5
DAYS = 30  # none is kept for longer, so that what was deleted goes for good


def folder_of(store: SqliteStore) -> Path:
    """Beside the database, and named for it."""
    return store.path.with_name(f"{store.path.name}-backups")


def rotate(store: SqliteStore, today: date) -> None:
    """Makes today's copy unless there is one, and only then deletes the oldest."""
    folder = folder_of(store)
    if not (copy := folder / f"{today}.db").exists():
        if not store.count() and not folder.exists():
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        partial = folder / "partial"
        partial.unlink(missing_ok=True)
        store.copy_into(partial)
        partial.replace(copy)
    oldest = str(today - timedelta(DAYS))
    others = sorted(set(folder.glob("????-??-??.db")) - {copy}, reverse=True)
    for place, other in enumerate(others, 2):
        if place > MOST or other.stem <= oldest:
            other.unlink()
