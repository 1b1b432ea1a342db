"""Limits on size and rate. docs/hosting.md states them; real play stays far below."""

from __future__ import annotations

import ipaddress
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from unomesa.rooms import CommandRefused

MESSAGE_BYTES = 32 * 1024  # a request's body, or a socket's message
DEPTH = 16  # of its nesting
RECORD_BYTES = 4 * 1024 * 1024  # an uploaded record
BODY_SECONDS = 30.0
HELLO_SECONDS = 10.0
SPECTATORS = 200  # sockets without a token, at one table on one node
UNANSWERED = 32  # commands in flight on one socket
UNSENT_BYTES = 1024 * 1024  # waiting for one slow reader

OWN = "loopback"
VISIT_SECONDS = 12 * 3600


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
        self.take(key)

    def take(self, key: Hashable) -> None:
        """Takes one for something that is done already."""
        self._full_at[key] = max(self._full_at.get(key, 0.0), self._clock()) + self._step

    def forget_idle(self) -> None:
        """Drops the buckets that are full again."""
        now = self._clock()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Limits:
    """A person is counted by their token, so that one guest cannot use up another's share.

    Only those without a token are counted by address. The machine's own programs may play, read
    and open tables as fast as they like.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.changes = Rate(200, 1, clock)  # by token: what a person stores, other than play
        self.joins = Rate(100, 0.5, clock)  # by address and table
        self.seat_codes = Rate(200, 0.5, clock)  # by address and table: wrong ones
        self._table_codes = Rate(200, 0.5, clock)
        self._tokens = Rate(200, 0.5, clock)
        self._tables = Rate(1000, 1 / 60, clock)
        self._requests = Rate(5000, 50, clock)
        self._jobs = Rate(200, 2, clock)
        self._clock = clock
        self._visited: dict[tuple[str, str], float] = {}  # when an address last reached a table

    @contextmanager
    def guessing(self, address: str, code: str, *, token: bool, invited: bool) -> Iterator[None]:
        """After too many wrong table codes, an address reaches only the tables that it can prove
        it knows: by a token, by the link's key, or by having been there."""
        known = invited or (address, code) in self._visited
        if not (token or known):
            self._table_codes.check(address)
        try:
            yield
        except CommandRefused as refused:
            if refused.code == "no_such_table":
                self._table_codes.spend(address)
            elif not known:
                self._table_codes.check(address)  # any other answer says that the table is there
            if refused.code == "bad_token":
                self.bad_token(address)
            raise
        self.visited(address, code)

    def visited(self, address: str, code: str) -> None:
        """Notes that someone at this address knows the table."""
        self._visited[address, code] = self._clock()

    def bad_token(self, address: str) -> None:
        """Counts one. Tokens cannot be guessed, so too many stop nothing but more of the same."""
        self._tokens.spend(address)

    def open_table(self, address: str) -> None:
        """Counts a new table."""
        if address != OWN:
            self._tables.spend(address)

    def request(self, address: str, sender: Hashable) -> None:
        """Counts a command, a message or a connection. `sender` is a token, if there is one."""
        if address != OWN:
            self._requests.spend(sender)

    def job(self, address: str, token: str | None) -> None:
        """Counts a piece of heavy work: a record, a replay, a review, a QR code."""
        if address != OWN:
            self._jobs.spend(token or address)

    def forget_idle(self) -> None:
        """Keeps memory bounded by recent use."""
        for rate in vars(self).values():
            if isinstance(rate, Rate):
                rate.forget_idle()
        since = self._clock() - VISIT_SECONDS
        self._visited = {key: at for key, at in self._visited.items() if at > since}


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
