"""A real `uno serve` process on a loopback port, to start, kill and start again."""

from __future__ import annotations

import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Self, TypeVar

import httpx

from tests.support import seeded
from unomesa.server.store import open_store
from unomesa.server.store.owner import owner_secret

T = TypeVar("T")


def free_port() -> int:
    """From below the ephemeral range, so that no client can take it while a server is down."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def until(condition: Callable[[], T | None], seconds: float = 60) -> T:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return result


class Server:
    """`with Server(tmp_path, pace=0) as server:` serves `server.url` until the block ends.

    Keywords are options of `uno serve`: `pace=0` makes bots answer at once, and `grace=1` calls a
    stand-in after a second. Under pytest its deals are seeded; in a benchmark they are not.
    """

    def __init__(self, folder: Path, *, db: str | None = None, **options: object) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.db = db or str(folder / "tables.db")
        self._log = folder / f"server-{self.port}.log"
        options = {"host": "127.0.0.1", "port": self.port, "db": self.db, "lang": "en", **options}
        uno = seeded.UNO if seeded.VARIABLE in os.environ else [sys.executable, "-m", "unomesa"]
        self.environment = {key: value for key, value in os.environ.items() if key[:4] != "UNO_"}
        self.command = [*uno, "serve", "--no-browser"]
        self.command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        """All that the process has printed, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def owners_link(self) -> str:
        """As `uno owner` prints it, but at this address."""
        with closing(open_store(self.db, create=False)) as store:
            return f"{self.url}/#owner={owner_secret(store)}"

    def start(self) -> None:
        """Starts on the same port and database as before, and waits until it answers."""
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.environment
            )
        try:
            with httpx.Client(trust_env=False, verify=False, timeout=30) as client:
                until(lambda: self._answers(client))
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        """kill -9."""
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        """kill -9, then start."""
        self.kill()
        self.start()

    def stop(self) -> int:
        """SIGTERM; returns the exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def _answers(self, client: httpx.Client) -> bool:
        assert self.process.poll() is None, f"the server stopped:\n{self.log}"
        try:
            return client.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False
