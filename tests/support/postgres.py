"""A throwaway PostgreSQL, started from the machine's own binaries."""

from __future__ import annotations

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.server import free_port

URL_VARIABLE = "UNO_TEST_POSTGRES"  # a server to use instead; its user must be able to CREATEDB


def binaries() -> Path | None:
    """The folder with initdb and pg_ctl. Debian keeps them off the PATH."""
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    initdb = debian or shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def why_no_postgres() -> str | None:
    """A reason to skip, where there is no PostgreSQL to start."""
    try:
        import psycopg  # noqa: F401
    except ImportError:
        return "psycopg is not installed (the `postgres` extra)"
    return None if binaries() else "PostgreSQL is not installed (apt-get install postgresql)"


def new_database(server_url: str) -> str:
    """Makes an empty database on that server, and returns its URL."""
    import psycopg

    name = f"uno_test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


def drop_database(server_url: str, url: str) -> None:
    import psycopg

    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")


class Postgres:
    """A cluster of its own on a free loopback port, removed when the `with` block ends."""

    def __init__(self, *, fsync: bool = False) -> None:
        self.port = free_port()
        self.url = f"postgresql://uno@127.0.0.1:{self.port}/postgres"
        self._folder = Path(tempfile.mkdtemp(prefix="uno-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if sys.platform != "win32" and os.geteuid() == 0 else None
        self._fsync = "on" if fsync else "off"

    def __enter__(self) -> Postgres:
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "uno", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data" / "postgresql.conf").open("a") as conf:
            conf.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            conf.write(f"unix_socket_directories = ''\nfsync = {self._fsync}\n")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", str(self._folder / "log"))

    def crash(self) -> None:
        """Stops with no checkpoint, so the next start has to recover from the WAL."""
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def _run(self, program: str, *arguments: str) -> None:
        folder = binaries()
        assert folder, why_no_postgres()
        command = [str(folder / program), "-D", str(self._folder / "data"), *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._folder, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stdout + done.stderr
