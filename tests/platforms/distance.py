"""Two network namespaces, `home` and `afar`, with a slow line between them and no other way out."""

import ctypes
import fcntl
import heapq
import os
import random
import select
import struct
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import pytest

from tests.platforms.installed import need

HOME, AFAR = "10.77.0.1", "10.77.0.2"
ONE_WAY, JITTER, LOSS = 0.150, 0.020, 0.02  # seconds, seconds either way, and of each packet

_NEW_NETWORK, _TUNSETIFF, _TUN_WITHOUT_HEADERS = 0x40000000, 0x400454CA, 0x1001
_OWN, _TUN = Path("/proc/thread-self/ns/net"), Path("/dev/net/tun")
_libc = ctypes.CDLL(None, use_errno=True)


@contextmanager
def inside(namespace):
    """The sockets and processes that this thread makes meanwhile belong to that namespace."""
    with _OWN.open("rb") as before:
        assert _libc.setns(namespace.fileno(), _NEW_NETWORK) == 0
        try:
            yield
        finally:
            assert _libc.setns(before.fileno(), _NEW_NETWORK) == 0


@contextmanager
def two_homes():
    """Yields the two namespaces. Having no names, they end with their last process."""
    with ExitStack() as stack:
        home, near = _namespace(stack, HOME, AFAR)
        afar, far = _namespace(stack, AFAR, HOME)
        done = threading.Event()
        line = threading.Thread(target=_carry, args=({near: far, far: near}, done))
        line.start()
        stack.callback(line.join)
        stack.callback(done.set)
        yield home, afar


@contextmanager
def one_home():
    """Meanwhile this thread has a network of its own, whose way out leads nowhere."""
    with ExitStack() as stack:
        home, _ = _namespace(stack, HOME, AFAR)
        with inside(home):
            subprocess.run([need("ip"), "route", "add", "default", "via", AFAR], check=True)
            yield


def _namespace(stack, address, peer):
    ip = need("ip")
    with _OWN.open("rb") as before, inside(before):
        if _libc.unshare(_NEW_NETWORK) or not _TUN.exists():
            pytest.skip("network namespaces need root, and /dev/net/tun")
        namespace = stack.enter_context(_OWN.open("rb"))
        device = os.open(_TUN, os.O_RDWR)
        stack.callback(os.close, device)
        fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", b"line", _TUN_WITHOUT_HEADERS))
        steps = f"address add {address} peer {peer} dev line\nlink set line up\nlink set lo up"
        subprocess.run([ip, "-batch", "-"], input=steps, text=True, check=True)
    return namespace, device


def _carry(other_end, done):
    """Not every kernel has netem. Packets are late or lost, but keep their order."""
    chance, order, flying = random.Random(0), count(), []
    last = dict.fromkeys(other_end, 0.0)
    while not done.is_set():
        wait = max(flying[0][0] - time.monotonic(), 0) if flying else 0.1
        for end in select.select(other_end, [], [], wait)[0]:
            packet = os.read(end, 2048)
            if chance.random() >= LOSS:
                due = time.monotonic() + ONE_WAY + chance.uniform(-JITTER, JITTER)
                last[end] = max(last[end], due)
                heapq.heappush(flying, (last[end], next(order), other_end[end], packet))
        while flying and flying[0][0] <= time.monotonic():
            os.write(*heapq.heappop(flying)[2:])
