"""What a trusted proxy says of the request that it passes on."""

from __future__ import annotations

from typing import Any

from starlette.datastructures import MutableHeaders
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class Forwarded(ProxyHeadersMiddleware):
    """uvicorn believes X-Forwarded-For and X-Forwarded-Proto. This adds X-Forwarded-Host."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The ASGI entry point."""
        if scope.get("client") and scope["client"][0] in self.trusted_hosts:
            headers = MutableHeaders(scope=scope)
            forwarded = headers.get("x-forwarded-host", "").partition(",")[0].strip()
            # nginx's $host leaves out the port, which the Host header may still have.
            if forwarded and forwarded != headers.get("host", "").rpartition(":")[0]:
                headers["host"] = forwarded
        await super().__call__(scope, receive, send)
