"""States are put together from pieces of JSON, so that a piece that many share is encoded once."""

from __future__ import annotations

from typing import Any

import orjson


def members(data: dict[str, Any]) -> bytes:
    """A JSON object without its braces. Join them with commas."""
    return orjson.dumps(data)[1:-1]
