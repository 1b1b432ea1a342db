"""The environment's proxy is for the internet, and never for the network at home."""

import asyncio
import os
import socket

import pytest

from tests.support.server import Server, free_port
from unomesa import cli
from unomesa.protocol import Connection, Seat, Unreachable
from unomesa.protocol.links import is_local


@pytest.fixture
def use_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    def use(address):
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, address)

    return use


def test_what_is_local():
    local = ["192.168.1.20:8108", "10.0.0.7", "100.64.0.1", "[fe80::1]", "laptop", "Laptop.local"]
    public = ["uno.example.org", "example.org/uno", "local.example.org", "[2600::1]:8108"]
    assert [host for host in local + public if is_local(f"http://{host}")] == local


@pytest.mark.parametrize("scheme", ["http", "socks", "socks5"])
def test_a_table_at_home_is_reached_directly(tmp_path, use_proxy, scheme):
    async def watch(link):
        async with Connection(link) as connection:
            return await anext(connection)

    with Server(tmp_path) as server:
        use_proxy(f"{scheme}://127.0.0.1:{free_port()}")
        with Seat.create(server.url, "Ana") as ana:
            assert asyncio.run(watch(ana.link))["seats"][0]["name"] == "Ana"


def test_a_table_on_the_internet_is_asked_for_through_the_proxy(use_proxy, monkeypatch):
    monkeypatch.setattr("unomesa.protocol.seat._TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        use_proxy(f"http://127.0.0.1:{proxy.getsockname()[1]}")
        with Seat("http://game.test/t/123456", patience=0) as seat, pytest.raises(Unreachable):
            seat.state()
        proxy.settimeout(60)
        with proxy.accept()[0] as caller:
            assert caller.recv(200).startswith(b"GET http://game.test/api/tables/123456")


@pytest.mark.parametrize("how", ["--watch", "--name=Ana"])
@pytest.mark.parametrize("scheme", ["socks", "socks5", "ftp"])
def test_a_proxy_that_cannot_be_used_is_one_line(
    use_proxy, capsys, monkeypatch, tmp_path, scheme, how
):
    monkeypatch.setenv("UNOMESA_DATA", str(tmp_path))
    use_proxy(f"{scheme}://ana:hunter2@127.0.0.1:{free_port()}")
    assert cli.run(["join", "game.test/t/123456", how, "--plain", "--lang=en"]) == 2
    said = capsys.readouterr().err
    assert (said.count("\n"), "ALL_PROXY" in said, "hunter2" in said) == (1, True, False)
