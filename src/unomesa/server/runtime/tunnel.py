"""A public address, from Cloudflare's `cloudflared` and its quick tunnels."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import shutil
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import httpx

from unomesa.text import printable, say

log = logging.getLogger(__name__)

Status = Literal["off", "missing", "starting", "up", "failed"]

RETRY_SECONDS = (1.0, 2.0, 5.0, 15.0, 60.0)  # after so many starts in a row that did not last
LASTING_SECONDS = 60.0
FAREWELL_SECONDS = 3.0
POLL_SECONDS = 1.0
ANSWER_SECONDS = 3.0
# A new name works only some seconds after the tunnel connects. Looking it up to see would have
# resolvers remember that it does not exist, so the link is held back instead.
SETTLING_POLLS = 6
DOUBT_POLLS = 3  # in a row with no connection, and the link is no longer shown
PATIENCE_POLLS = 30  # the same, and the program is started again
# It is printed in a box. Its errors name api.trycloudflare.com, which is not our address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w./-])")
_SYSTEM = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")


def how_to_install(lang: str) -> str:
    """One line, for this system."""
    return say(lang, f"serve.share.install.{_SYSTEM}")


class _Output:
    """What the program has printed so far."""

    def __init__(self, stream: asyncio.StreamReader) -> None:
        self.address: str | None = None
        self.last_line = ""
        self.reading = asyncio.create_task(self._read(stream))

    async def _read(self, stream: asyncio.StreamReader) -> None:
        async for raw in stream:
            line = raw.decode(errors="replace")
            self.last_line = line[:300]
            if self.address is None and (found := _ADDRESS.search(line)):
                self.address = found[0]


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
                log.warning("cloudflared failed, and is started again: %s", printable(last_words))
            self._set("starting" if self.url else "failed")
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    async def _run(self, program: str) -> str:
        """Runs it until it ends or is of no more use. Returns the last thing that it said."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            metrics = f"127.0.0.1:{free.getsockname()[1]}"
        process = await asyncio.create_subprocess_exec(
            # A quick tunnel does not work with the user's own configuration file, if they have one.
            *(program, "tunnel", "--config", os.devnull, "--no-autoupdate"),
            # Left to itself it tries only QUIC, and never connects where UDP is blocked.
            *("--protocol", "http2", "--metrics", metrics),
            *("--grace-period", "1s", "--url", f"http://127.0.0.1:{self.port}"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        assert process.stdout is not None
        output = _Output(process.stdout)
        try:
            await self._watch(output, f"http://{metrics}/ready")
            return output.last_line
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
                try:
                    await asyncio.wait_for(process.wait(), FAREWELL_SECONDS)
                except TimeoutError:
                    process.kill()
            output.reading.cancel()

    async def _watch(self, output: _Output, ready: str) -> None:
        """It prints its address before it connects, and can outlive its connection."""
        connected = missed = 0
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=ANSWER_SECONDS) as http:
            while missed < PATIENCE_POLLS and not output.reading.done():
                missed += 1
                with suppress(httpx.HTTPError):
                    if output.address and (await http.get(ready)).is_success:
                        connected, missed = connected + 1, 0
                if not missed and connected > SETTLING_POLLS:
                    self._set("up", output.address)
                elif missed >= DOUBT_POLLS and self.url:
                    self._set("failed")
                await asyncio.wait([output.reading], timeout=POLL_SECONDS)

    def _set(self, status: Status, url: str | None = None) -> None:
        if (status, url) != (self.status, self.url):
            self.status, self.url = status, url
            self.on_change()
