"""The schema, as the steps that lead to it. A step that has shipped never changes."""

from __future__ import annotations

# Written in the SQL that SQLite and PostgreSQL share. The version is the number of steps taken.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE unomesa (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE entries (
            code TEXT NOT NULL,
            seq INTEGER NOT NULL,
            at DOUBLE PRECISION NOT NULL,
            body TEXT NOT NULL,
            checkpoint BOOLEAN NOT NULL,
            command BIGINT,
            content BIGINT,
            PRIMARY KEY (code, seq)
        )""",
        "CREATE UNIQUE INDEX commands ON entries (code, command) WHERE command IS NOT NULL",
        "CREATE INDEX checkpoints ON entries (code, seq) WHERE checkpoint",
        "CREATE INDEX tables ON entries (code, seq) WHERE seq = 1",
        "CREATE UNIQUE INDEX openings ON entries (command) WHERE seq = 1",
        """CREATE TABLE leases (
            code TEXT NOT NULL,
            person INTEGER NOT NULL,
            node TEXT NOT NULL,
            until DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (code, person, node)
        )""",
        "CREATE TABLE damaged (code TEXT PRIMARY KEY, reason TEXT NOT NULL)",
    ),
    # No column changes, so a server of version 1 that is still running can go on writing.
    (
        """CREATE INDEX filed ON entries (code, content)
            WHERE command IS NULL AND content IS NOT NULL""",
    ),
)
