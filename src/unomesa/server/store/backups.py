"""The copies that a server makes of its own SQLite file.

They are numbered as they are made, and go in that order. A clock can be wrong, so none goes by age.
"""

from __future__ import annotations

import re
from contextlib import closing
from datetime import date
from pathlib import Path

from unomesa.server.store.rows import BadDatabase
from unomesa.server.store.sqlite import SqliteStore

MOST = 5

_NAME = re.compile(r"(?:(\d+)_)?\d{4}-\d\d-\d\d\.db")  # the earliest copies have no number


def folder_of(store: SqliteStore) -> Path:
    """Beside the database, and named for it."""
    return store.path.with_name(f"{store.path.name}-backups")


def rotate(store: SqliteStore, today: date) -> None:
    """Makes today's copy unless there is one, and only then deletes those made first."""
    folder = folder_of(store)
    names = filter(None, (_NAME.fullmatch(path.name) for path in folder.glob("*.db")))
    found = sorted((int(name[1] or 0), folder / name[0]) for name in names)
    copies = [path for _, path in found if _is_copy_of(store, path)]
    if not copies and not store.count():
        return
    if not any(path.stem.endswith(str(today)) for path in copies):
        number = found[-1][0] + 1 if found else 1
        folder.mkdir(mode=0o700, exist_ok=True)
        partial = folder / "partial"
        partial.unlink(missing_ok=True)
        try:
            store.copy_into(partial)
            copies.append(partial.replace(folder / f"{number:05}_{today}.db"))
        finally:
            partial.unlink(missing_ok=True)  # it may be what has filled the disk
    for path in copies[:-MOST]:
        path.unlink()


def _is_copy_of(store: SqliteStore, path: Path) -> bool:
    """If the database was lost and a new one begun, the old one's copies are all that is left."""
    try:
        with closing(SqliteStore(path, create=False)) as copy:
            return copy.secret == store.secret
    except BadDatabase:
        return False
