"""Starting up: find a port or the server that already runs, and say where to go."""

from __future__ import annotations

import io
import json
import os
import socket
import sys
import threading
import urllib.error
import urllib.request
import webbrowser
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

import segno

from unomesa import text
from unomesa.server.http import network
from unomesa.server.runtime.settings import Settings
from unomesa.server.runtime.tunnel import Tunnel, how_to_install
from unomesa.server.store import Store, StoreDown
from unomesa.server.store.owner import owner_secret
from unomesa.server.store.sqlite import SqliteStore

USUAL_PORT = 8108  # a deck has 108 cards
PORTS_TO_TRY = 50


def launch(store: Store, settings: Settings, lang: str, *, browser: bool) -> None:
    """Serves until stopped; or, if this database is being served already, points at that."""
    last = _last_start(store)
    if last and settings.port in (None, last["port"]) and _answers(last):
        running = replace(settings, host=last["host"], port=last["port"], public_url=last["public"])
        url = _announce("serve.already", running, store, lang)
        if settings.share:
            print(text.say(lang, "serve.share.already"))
        if browser:
            _open_browser(url)
        return

    from unomesa.server.runtime.node import Node
    from unomesa.server.startup import process

    listener, chosen = _listener(settings, last), settings.port is None
    settings = replace(settings, port=listener.getsockname()[1])
    node = Node(store, settings)
    start = {"host": settings.host, "port": settings.port, "public": settings.public_url}
    with suppress(StoreDown):
        store.keep("last_start", json.dumps(start | {"node": node.journal.node, "chosen": chosen}))

    def ready() -> None:
        url = _announce("serve.ready", settings, store, lang)
        print(text.say(lang, "serve.stop", db=text.printable(store.name)), flush=True)
        if browser:  # on a thread: some browsers keep the call waiting for as long as they are open
            threading.Thread(target=_open_browser, args=(url,), daemon=True).start()

    node.tunnel.on_change = lambda: _tell_of(node.tunnel, lang)
    process.run(node, listener, ready)


def _tell_of(tunnel: Tunnel, lang: str) -> None:
    if tunnel.status == "missing":
        print(how_to_install(lang), flush=True)
    elif tunnel.status != "off":
        print(text.say(lang, f"serve.share.{tunnel.status}", url=tunnel.url), flush=True)


def _last_start(store: Store) -> dict[str, Any] | None:
    """How this file was last served. PostgreSQL's nodes are meant to be many, so it has none."""
    kept = store.setting("last_start") if isinstance(store, SqliteStore) else None
    return json.loads(kept) if kept else None


def is_served(store: Store) -> bool:
    """Whether the node that last started on this database still answers, on this machine."""
    last = store.setting("last_start")
    return last is not None and _answers(json.loads(last))


def last_url(store: Store, *, here: bool = False) -> str:
    """The address for other devices, or for this one, if the server starts as it last did."""
    start = json.loads(store.setting("last_start") or "{}")
    host, port = start.get("host", network.EVERYWHERE[0]), start.get("port", USUAL_PORT)
    return start.get("public") or (network.local_url if here else network.lan_url)(host, port)


def owners_link(store: Store, url: str | None = None) -> str:
    """After `#`, the secret reaches no proxy's log."""
    return f"{url or last_url(store, here=True)}/#owner={owner_secret(store)}"


def print_qr(link: str) -> None:
    """Draws a QR code in a terminal's half blocks, where the terminal has them."""
    drawing = io.StringIO()
    segno.make(link, micro=False).terminal(drawing, border=2, compact=True)
    # The blocks are the light modules, so on a light terminal the colours must be said.
    plain = not sys.stdout.isatty() or os.environ.get("NO_COLOR") or sys.platform == "win32"
    lines = drawing.getvalue().splitlines()
    with suppress(UnicodeError, LookupError):
        "▀▄█".encode(sys.stdout.encoding)
        print(
            *(f"  {line}" if plain else f"  \x1b[97;40m{line}\x1b[0m" for line in lines), sep="\n"
        )


def _listener(settings: Settings, last: dict[str, Any] | None) -> socket.socket:
    ports = list(range(USUAL_PORT, USUAL_PORT + PORTS_TO_TRY))
    if settings.port is not None:
        ports = [settings.port]
    elif last and last["chosen"]:
        ports.insert(0, last["port"])  # browsers keep their seats by address
    for port in ports:
        if listener := network.listen(settings.host, port):
            return listener
    raise text.UserError("port_taken", port=ports[0])


def _answers(last: dict[str, Any]) -> bool:
    """Whether the node that last started is still there."""
    try:
        if listener := network.listen(last["host"], last["port"]):
            listener.close()
            return False
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        url = f"{network.local_url(last['host'], last['port'])}/healthz"
        try:
            answer = direct.open(url, timeout=3)
        except urllib.error.HTTPError as unwell:
            answer = unwell
        with answer:
            return last["node"].encode() in answer.read(1000)
    except (OSError, HTTPException, text.UserError):
        return False


def _announce(headline: str, settings: Settings, store: Store, lang: str) -> str:
    """Prints where to go, and returns the address for this machine's browser."""
    here = network.local_url(settings.host, settings.port)
    shared = settings.public_url or network.lan_url(settings.host, settings.port)
    if urlsplit(shared).path:
        shared += "/"  # the page finds its files relative to a prefix's final slash
    print(text.say(lang, headline))
    print(" ", text.say(lang, "serve.here", url=here))
    if not network.only_here(shared.partition("://")[2]):
        print(" ", text.say(lang, "serve.others", url=shared))
        if not settings.public_url:
            print(text.say(lang, "serve.same_network"))
        print_qr(shared)
    elif settings.host in network.EVERYWHERE:
        print(" ", text.say(lang, "serve.no_network"))
    owners = owners_link(store, here)
    # What is not a terminal is often a log, which others read and which is kept.
    sentence = "serve.owner" if sys.stdout.isatty() else "serve.owner_hidden"
    print(text.say(lang, sentence, url=owners))
    return owners


def _open_browser(url: str) -> None:
    # Without a desktop, `webbrowser` would start a text browser in this very terminal.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs)):
        webbrowser.open(url)
