"""A table's link, as people paste it."""

from __future__ import annotations

import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from unomesa.engine.errors import quoted

_TABLE_PATH = re.compile(r"(.*?)(?:/tv?)?/([0-9]{6,12})(?:/tv)?", re.IGNORECASE)
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(local|lan|home|home\.arpa|internal|localhost)")
_UNSAFE = re.compile(r"[\x00-\x20\x7f]")


@dataclass(frozen=True, slots=True)
class Link:
    """Where a table is. `str` of it is safe to share: it leaves out the seat code."""

    server: str
    code: str
    seat_code: str | None = None
    # `key` and `watch` from the link's query, which a request with no token may need.
    passes: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> Link:
        """Read `http://host:port/t/CODE`, with or without the scheme. Raises ValueError."""
        address, _, fragment = text.strip().strip("<>\"'").partition("#")
        found = _TABLE_PATH.fullmatch(address.partition("?")[0].rstrip("/")[:2000])
        if not found or found[1].rstrip("/").endswith(":") or not found[1]:
            raise ValueError(f"{quoted(text)} is not a link such as http://HOST:PORT/t/CODE")
        claim = re.fullmatch("claim=([0-9]+)", fragment)
        query = parse_qsl(address.partition("?")[2][:2000])
        passes = {name: value for name, value in query if name in ("key", "watch")}
        return cls(server_of(found[1]), found[2], claim[1] if claim else None, passes)

    @property
    def api(self) -> str:
        """The table's HTTP route."""
        return f"{self.server}/api/tables/{self.code}"

    @property
    def socket(self) -> str:
        """The table's WebSocket."""
        return f"ws{self.api.removeprefix('http')}/socket"

    def __str__(self) -> str:
        return f"{self.server}/t/{self.code}"


def server_of(text: str) -> str:
    """A server's address with its scheme and no final slash. Raises ValueError."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"http://{text.strip()}")
        readable = parts.hostname and parts.hostname.encode("idna") and parts.port != 0
    except ValueError:
        readable = False
    if not readable or parts.scheme not in ("http", "https") or _UNSAFE.search(text.strip()):
        raise ValueError(f"{quoted(text)} is not a server's address such as http://HOST:PORT")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def is_local(url: str) -> bool:
    """Whether an address means something only on this network, and nothing on the internet."""
    name = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(name).is_global
    except ValueError:
        return bool(_LOCAL_NAME.fullmatch(name))
