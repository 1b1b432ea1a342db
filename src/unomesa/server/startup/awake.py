"""Keeps the computer from sleeping while people are playing, and only then."""

from __future__ import annotations

import sys
import threading

from unomesa.server.runtime.node import Node

IDLE_SECONDS = 15 * 60.0  # a page left open must not keep a laptop up all night


class Awake:
    """People are playing while someone is at a table, and someone has lately done something."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._commands, self._active_at = 0.0, 0.0
        self._attended = 0
        self._release: threading.Event | None = None

    def check(self) -> None:
        """Call it every few seconds."""
        node, now = self._node, self._node.clock.awake()
        attended = sum(bool(table.presence) for table in node.tables.values())
        commands = next(iter(node.metrics.accepted.collect())).samples[0].value
        if attended > self._attended or commands > self._commands:
            self._active_at = now
        self._attended, self._commands = attended, commands
        if not attended or now - self._active_at > IDLE_SECONDS:
            self.release()
        elif self._release is None:
            self._release = threading.Event()
            # On a thread, since the system can be slow to answer.
            threading.Thread(target=_stay_awake, args=(self._release,), daemon=True).start()

    def release(self) -> None:
        """Lets the computer sleep again. So does the end of the process."""
        if self._release:
            self._release.set()
            self._release = None


def _stay_awake(until: threading.Event) -> None:
    from wakepy import keep

    # With Modern Standby, Windows sleeps as soon as its screen goes off, whatever it was asked.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    with mode(on_fail="pass"):  # a server with no desktop has nobody to ask
        until.wait()
