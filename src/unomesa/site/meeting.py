"""Where phones find each other: `--relay` and `--ice`, as `web/site/peers.js` reads them."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

from unomesa.engine.errors import quoted
from unomesa.text import UserError

_RELAY = re.compile(r"wss?://[^\s,/][^\s,]*")
_ICE = re.compile(r"(stuns?:|turns?:[^\s,:@]+:[^\s,@]+@)[^\s,@/]+")


def metas(relays: Sequence[str], ice: Sequence[str]) -> bytes:
    """For the page's head. An empty list leaves Trystero's own defaults."""
    for url in relays:
        if not _RELAY.fullmatch(url):
            raise UserError("bad_relay", url=quoted(url))
    for url in () if list(ice) == ["none"] else ice:
        if not _ICE.fullmatch(url):
            raise UserError("bad_ice", url=quoted(url))
    lists = {"relays": relays, "ice": ice}
    return "".join(
        f'<meta name="{name}" content="{html.escape(",".join(urls))}">\n    '
        for name, urls in lists.items()
    ).encode()
