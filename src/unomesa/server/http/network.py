"""This machine's addresses and ports."""

from __future__ import annotations

import errno
import ipaddress
import re
import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

import ifaddr

from unomesa.text import UserError

EVERYWHERE = ("0.0.0.0", "::")
HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")  # as in a URL, with its port
# Containers, virtual machines and VPNs have addresses too, which no phone in the room can reach.
# First come the short names of Linux and macOS, then words from Windows's descriptions.
_VIRTUAL = re.compile(
    r"^(docker|podman|lx[cd]|cni|br-|bridge|[vf]eth|virbr|vmnet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|wsl|vpn|tunnel|wintun|tap-|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|anyconnect|fortinet|juniper|cloudflare|bluetooth|loopback",
    re.IGNORECASE,
)
_HOME = ipaddress.ip_network("192.168.0.0/16")
# Windows refuses a port that Hyper-V has reserved with error 10013, which Python makes EACCES.
_TAKEN = {errno.EADDRINUSE, errno.EACCES} if sys.platform == "win32" else {errno.EADDRINUSE}


def ranked(adapters: Iterable[tuple[str, str]], routed: Callable[[], str | None]) -> list[str]:
    """The addresses of (adapter, IPv4 address) pairs, the likeliest on the home network first."""
    outward = [(name, ip) for name, ip in adapters if not ipaddress.ip_address(ip).is_loopback]
    default = routed() if len(outward) > 1 else None

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        virtual, ip = bool(_VIRTUAL.search(adapter[0])), ipaddress.ip_address(adapter[1])
        return ip.is_link_local, virtual, str(ip) != default, not ip.is_private, ip not in _HOME

    return list(dict.fromkeys(ip for _, ip in sorted(outward, key=unlikeliness)))


def _default_route() -> str | None:
    """The address that the default route leaves by. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for documentation
        return str(probe.getsockname()[0])
    return None


@lru_cache(maxsize=1)
def _addresses(_period: int) -> list[str]:
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return ranked(((name, ip) for name, ip in found if isinstance(ip, str)), _default_route)


def lan_addresses(host: str) -> list[str]:
    """Best first, if the server listens on all. It follows a laptop from one network to another."""
    return _addresses(int(time.monotonic() / 10)) if host in EVERYWHERE else []


def lan_url(host: str, port: int | None) -> str:
    """Where other devices are likeliest to reach this server."""
    addresses = lan_addresses(host)
    return f"http://{addresses[0]}:{port}" if addresses else local_url(host, port)


def local_url(host: str, port: int | None) -> str:
    """Where this machine's own browser reaches it."""
    name = "localhost" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def without_usual_port(scheme: str, host: str) -> str:
    """`game.test:443` is `game.test` over https, as a browser writes it."""
    return host.lower().removesuffix(":443" if scheme == "https" else ":80")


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
        if getattr(error, "errno", None) in _TAKEN:
            return None
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise UserError("cannot_listen", host=host[:60], port=port, reason=reason) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit it: one that takes nothing for a minute is cut, buffers and all.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
