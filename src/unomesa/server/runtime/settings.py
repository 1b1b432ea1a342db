"""What an operator can choose."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of `uno serve`. docs/hosting.md explains each."""

    host: str
    port: int | None  # None: the usual one, or the next that is free
    public_url: str | None
    trusted_proxies: str
    grace: float
    pace: float
    keep_days: float | None  # None: no table expires
    max_tables: int
    share: bool = False
