"""An event loop for Windows that goes on listening after a caller has hung up.

asyncio's own closes the listener for good when one accept fails, as it does when a phone resets
its connection. The selector loop is no way out: it stops at 512 sockets and starts no subprocess.
"""

from __future__ import annotations

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

# A network error, its name gone, a timeout, an abort (twice), a reset, and not connected.
_CALLER_LOST = {59, 64, 121, 1236, 10053, 10054, 10057}


def _caller_lost(error: object) -> bool:
    return getattr(error, "winerror", None) in _CALLER_LOST


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._next_caller(listener))

    async def _next_caller(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _caller_lost(error):  # whatever it is, deafness would be worse
                    await asyncio.sleep(0.1)


class Loop(asyncio.ProactorEventLoop):
    """uvicorn is given its name."""

    def __init__(self) -> None:
        super().__init__(_Proactor())

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        """A phone that goes away is no reason for a traceback in the family's window."""
        if not _caller_lost(context.get("exception")):
            super().default_exception_handler(context)
