"""Running a node as a process: uvicorn, signals and logs."""

from __future__ import annotations

import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn

from unomesa.hosting import limits
from unomesa.server.runtime.collector import Collector, hold_back
from unomesa.server.runtime.node import Node
from unomesa.server.startup.app import create_app
from unomesa.server.startup.awake import Awake
from unomesa.server.startup.sockets import DirectSocket, Http

AWAKE_TICKS = 20
UVICORN: dict[str, Any] = {
    "loop": "unomesa.server.startup.windows:Loop" if sys.platform == "win32" else "auto",
    "http": Http,
    "ws": DirectSocket,
    "ws_max_size": limits.MESSAGE_BYTES,
    "ws_per_message_deflate": False,  # it would cost each socket more memory than its table
    "ws_ping_interval": 10.0,  # a sleeping phone is noticed within interval + timeout
    "ws_ping_timeout": 10.0,
    "timeout_keep_alive": 100,  # over cloudflared's 90 s and nginx's 60, so they hang up first
    "timeout_graceful_shutdown": 8,
    "backlog": 4096,
    "server_header": False,
    "access_log": False,
    "log_config": None,
    # Its debug level would print every frame, tokens and hands included.
    "log_level": logging.WARNING,
}


class Server(uvicorn.Server):
    """Says when it is ready, and drains before it stops."""

    def __init__(self, node: Node, on_ready: Callable[[], None]) -> None:
        super().__init__(uvicorn.Config(create_app(node), proxy_headers=False, **UVICORN))
        self._node, self._on_ready, self._collector = node, on_ready, Collector()
        self._awake = Awake(node)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Starts listening."""
        await super().startup(sockets)
        self._on_ready()
        if self._node.settings.share:
            self._node.tunnel.start()

    async def on_tick(self, counter: int) -> bool:
        """uvicorn calls this ten times a second."""
        self._collector.tick(counter, len(self._node.tables) + len(self.server_state.connections))
        if counter % AWAKE_TICKS == 0:
            self._awake.check()
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C is not a reason to drop the commands under way: they take a moment."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Takes no new connection, answers the commands under way, then closes the sockets."""
        for server in self.servers:
            server.close()
        self._awake.release()
        await self._node.drain()
        await super().shutdown(sockets)


def run(node: Node, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serves until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    # At a family's terminal, routine lines would only push the QR code off the screen.
    logging.getLogger("unomesa").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
    server = Server(node, on_ready)
    tune_process()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    # Closing the terminal's window must end the tunnel too; under nohup it ends nothing.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, server.handle_exit)
    visitors = socket.create_server(("127.0.0.1", 0))
    node.tunnel.port = visitors.getsockname()[1]
    server.run([listener, visitors])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # what is left is Python's own tidying up


def tune_process() -> None:
    """Settings of the whole process that thousands of sockets need."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # The writer thread needs the GIL several times in each commit; by default it waits 5 ms for it.
    sys.setswitchinterval(0.0005)
    hold_back()
