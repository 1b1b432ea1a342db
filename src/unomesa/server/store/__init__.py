"""Where tables are kept: an append-only log for each, in SQLite or in PostgreSQL."""

from __future__ import annotations

import os
from pathlib import Path

from unomesa.hosting.logs import Conflict, Damaged, Receipt, StoreDown
from unomesa.server.store.base import Store
from unomesa.server.store.rows import KEPT, BadDatabase, Claim, Row
from unomesa.server.store.sqlite import SqliteStore

__all__ = [
    "KEPT",
    "BadDatabase",
    "Claim",
    "Conflict",
    "Damaged",
    "Receipt",
    "Row",
    "SqliteStore",
    "Store",
    "StoreDown",
    "open_store",
]


def open_store(db: str, *, create: bool = True) -> Store:
    """The store at a file's path or a `postgresql://` URL, brought up to this version's schema."""
    scheme, is_url, rest = db.partition("://")
    if not is_url:
        return SqliteStore(Path(os.path.expanduser(db)), create=create)  # noqa: PTH111 (never raises)
    if scheme.lower() not in ("postgres", "postgresql"):
        raise BadDatabase("db_bad_url")
    try:
        from unomesa.server.store.postgres import PostgresStore
    except ImportError as error:
        raise BadDatabase("needs_extra", extra="postgres") from error
    return PostgresStore(f"postgresql://{rest}", create=create)
