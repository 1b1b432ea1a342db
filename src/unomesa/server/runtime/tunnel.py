"""A public address, from Cloudflare's `cloudflared` and its quick tunnels."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from unomesa.text import printable, say

log = logging.getLogger(__name__)

Status = Literal["off", "missing", "starting", "up", "failed"]

RETRY_SECONDS = (1.0, 2.0, 5.0, 15.0, 60.0)  # after so many starts in a row that did not last
LASTING_SECONDS = 60.0
FAREWELL_SECONDS = 3.0
# It is printed in a box. Its errors name api.trycloudflare.com, which is not our address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w./-])")
_SYSTEM = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")


def how_to_install(lang: str) -> str:
    """One line, for this system."""
    return say(lang, f"serve.share.install.{_SYSTEM}")


class Tunnel:
    """Keeps one running, from `start` until `stop`. Each run has a new address."""

    def __init__(self) -> None:
        self.port: int | None = None  # on loopback, where nothing but its visitors arrive
        self.status: Status = "off"
        self.url: str | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Does nothing if it is running already."""
        if self._task is None:
            program = shutil.which("cloudflared")
            self._set("starting" if program else "missing")
            self._task = asyncio.create_task(self._keep_running(program)) if program else None

    async def stop(self) -> None:
        """Ends the program, and waits until it has gone."""
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])
            self._task = None
            self._set("off")

    async def _keep_running(self, program: str) -> None:
        clock, failures = asyncio.get_running_loop().time, 0
        while True:
            started = clock()
            try:
                last_words = await self._run(program)
            except (OSError, ValueError) as error:
                last_words = str(error)
            failures = 0 if clock() - started > LASTING_SECONDS else failures
            if not failures:
                log.warning("cloudflared stopped, and is started again: %s", printable(last_words))
            self._set("starting" if self.url else "failed")
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    async def _run(self, program: str) -> str:
        process = await asyncio.create_subprocess_exec(
            # A quick tunnel does not work with the user's own configuration file, if they have one.
            *(program, "tunnel", "--config", os.devnull, "--no-autoupdate"),
            *("--grace-period", "1s", "--url", f"http://127.0.0.1:{self.port}"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        assert process.stdout is not None
        line = ""
        try:
            async for raw in process.stdout:
                line = raw.decode(errors="replace")
                if self.url is None and (found := _ADDRESS.search(line)):
                    self._set("up", found[0])
            return line[:300]
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
                try:
                    await asyncio.wait_for(process.wait(), FAREWELL_SECONDS)
                except TimeoutError:
                    process.kill()

    def _set(self, status: Status, url: str | None = None) -> None:
        if (status, url) != (self.status, self.url):
            self.status, self.url = status, url
            self.on_change()
