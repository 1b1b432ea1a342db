"""Limits on size and rate. docs/hosting.md states them; real play stays far below."""

from __future__ import annotations

import ipaddress
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from unomesa.rooms import CommandRefused

MESSAGE_BYTES = 32 * 1024  # a request's body, or a socket's message
RECORD_BYTES = 4 * 1024 * 1024  # an uploaded record
BODY_SECONDS = 30.0
HELLO_SECONDS = 10.0
SPECTATORS = 200  # sockets without a token, at one table on one node
UNANSWERED = 32  # commands in flight on one socket
UNSENT = 256  # messages waiting for one slow reader

OWN = "loopback"
_WRONG_GUESSES = ("no_such_table", "bad_token", "bad_seat_code")


class Rate:
    """A token bucket for each key: `burst` at once, then `per_second`."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float]) -> None:
        self._step, self._room = 1 / per_second, (burst - 1) / per_second
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        """Refuses if this key has nothing left."""
        if self._full_at.get(key, 0.0) - self._clock() > self._room:
            raise CommandRefused("slow_down")

    def spend(self, key: Hashable) -> None:
        """Takes one, or refuses."""
        self.check(key)
        self._full_at[key] = max(self._full_at.get(key, 0.0), self._clock()) + self._step

    def forget_idle(self) -> None:
        """Drops the buckets that are full again."""
        now = self._clock()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Limits:
    """Rates by address. The machine's own programs are limited only in guessing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._guesses = Rate(200, 0.5, clock)
        self._tables = Rate(1000, 1 / 60, clock)
        self._commands = Rate(5000, 50, clock)
        self._jobs = Rate(200, 2, clock)

    @contextmanager
    def guessing(self, address: str, token: str | None) -> Iterator[None]:
        """Counts wrong codes and tokens. After too many, only a right token gets an answer."""
        if token is None:
            self._guesses.check(address)
        try:
            yield
        except CommandRefused as refused:
            if refused.code in _WRONG_GUESSES:
                self._guesses.spend(address)
            raise

    def open_table(self, address: str) -> None:
        """Counts a new table."""
        if address != OWN:
            self._tables.spend(address)

    def command(self, address: str, code: str) -> None:
        """Counts a command or a connection at one table."""
        if address != OWN:
            self._commands.spend((address, code))

    def job(self, address: str) -> None:
        """Counts a piece of heavy work: a record, a replay, a review, a QR code."""
        if address != OWN:
            self._jobs.spend(address)

    def forget_idle(self) -> None:
        """Keeps memory bounded by recent use."""
        for rate in (self._guesses, self._tables, self._commands, self._jobs):
            rate.forget_idle()


@lru_cache(maxsize=4096)
def rate_key(host: str) -> str:
    """What a rate is counted against: an IPv4 address, or the /64 that one IPv6 customer gets."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return OWN
    return str(address) if address.version == 4 else address.packed[:8].hex()
