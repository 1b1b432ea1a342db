"""This machine's addresses and ports."""

from __future__ import annotations

import errno
import ipaddress
import os
import re
import socket
import time
from collections.abc import Iterable
from functools import lru_cache

import ifaddr

from unomesa.text import Problem

EVERYWHERE = ("0.0.0.0", "::")
HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")  # as in a URL, with its port
# Containers, virtual machines and VPNs have addresses too, which no phone in the room can reach.
_VIRTUAL = re.compile(
    "docker|podman|lx[cd]|cni|br-|bridge|veth|vir|vmnet|vmware|vbox|tun|tap|wg|tailscale|zt"
)
_HOME = ipaddress.ip_network("192.168.0.0/16")


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of (interface, IPv4 address) pairs, the address likeliest to be on the home network."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), ipaddress.ip_address(interface[1])
        virtual = bool(_VIRTUAL.search(name))
        return address.is_link_local, virtual, not address.is_private, address not in _HOME

    outward = [pair for pair in interfaces if not ipaddress.ip_address(pair[1]).is_loopback]
    return min(outward, key=unlikeliness)[1] if outward else None


@lru_cache(maxsize=1)
def _lan_address(_period: int) -> str | None:
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return best_address((name, address) for name, address in found if isinstance(address, str))


def lan_url(host: str, port: int | None) -> str:
    """Where other devices reach this server. It follows a laptop from one network to another."""
    address = _lan_address(int(time.monotonic() / 10)) if host in EVERYWHERE else None
    return f"http://{address}:{port}" if address else local_url(host, port)


def local_url(host: str, port: int | None) -> str:
    """Where this machine's own browser reaches it."""
    name = "localhost" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def only_here(host: str) -> bool:
    """Whether a URL's host, with or without its port, means nothing on another device."""
    return bool(re.match(r"(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(:|$)", host.lower()))


def listen(host: str, port: int) -> socket.socket | None:
    """A listening socket, or None if something else holds the port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if host in EVERYWHERE:
            # Windows and macOS would let us share a port with a program on the loopback alone.
            socket.create_server(("127.0.0.1", port)).close()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            return None
        reason = os.strerror(number) if number > 0 else str(error).partition(" (while")[0]
        raise Problem("cannot_listen", host=host[:60], port=port, reason=reason) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit it: one that takes nothing for a minute is cut, buffers and all.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
