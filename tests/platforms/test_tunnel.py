"""`uno serve --share`, with a stand-in for cloudflared in front of a real nginx."""

import asyncio
import os
import signal
from contextlib import closing

import httpx
import pytest

from tests.platforms.tunnel import SharingServer
from tests.support.guests import Guest, table_of_two
from tests.support.server import until
from unomesa.server.runtime import tunnel


def public_link(host, other_than=None):
    host.http.post(f"{host.path}/share", json={}, headers=host.headers).raise_for_status()
    return until(lambda: (link := host.get("/share").json()["link"]) != other_than and link)


@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_the_tunnel_is_restarted_while_play_goes_on_and_ends_with_the_server(tmp_path, ending):
    with SharingServer(tmp_path, "--share") as server, httpx.Client(base_url=server.url) as home:
        ana, _ = table_of_two(home, deal=False)
        link = public_link(ana)
        with closing(server.visitor(link)) as afar:
            cousin = Guest(afar, afar.post(f"{ana.path}/seats", json={"name": "Primo"}).json())
            assert cousin.get().json()["link"] == link.partition("?")[0]
            assert afar.get("/metrics").status_code == 404
        assert server.log.index("passes through Cloudflare") < server.log.index("trycloudflare.com")

        os.kill(server.starts[0], signal.SIGKILL)
        assert ana.post("/deal").json()["status"] == "playing"
        with closing(server.visitor(public_link(ana, other_than=link))) as afar:
            assert cousin.through(afar).get().json()["you"]["seat"] == 2

        server.process.send_signal(ending)
        assert server.process.wait(30) == 0
        with pytest.raises(ProcessLookupError):
            os.kill(server.starts[1], 0)


def test_with_no_internet_it_says_so_and_keeps_trying(tmp_path):
    (tmp_path / "offline").touch()
    with SharingServer(tmp_path, "--share") as server, httpx.Client(base_url=server.url) as home:
        ana, _ = table_of_two(home, deal=False)
        until(lambda: ana.get("/share").json()["status"] == "failed")
        assert "Is there internet?" in server.log
        (tmp_path / "offline").unlink()
        assert public_link(ana).startswith("https://stand-in-")


@pytest.fixture
async def changes(tmp_path, monkeypatch):
    """Each (status, url) of a tunnel in this process, which polls quickly."""
    server = SharingServer(tmp_path)  # never started: it only sets up the stand-in
    for name in ("PATH", "STAND_IN_FOLDER"):
        monkeypatch.setenv(name, server.environment[name])
    for name, value in {"POLL_SECONDS": 0.05, "ANSWER_SECONDS": 0.2, "PATIENCE_POLLS": 100}.items():
        monkeypatch.setattr(tunnel, name, value)
    watched, queue = tunnel.Tunnel(), asyncio.Queue()
    watched.port = server.port
    watched.on_change = lambda: queue.put_nowait((watched.status, watched.url))
    watched.start()
    assert await queue.get() == ("starting", None)
    yield queue
    await watched.stop()


async def next_link(changes):
    while not (url := (await changes.get())[1]):
        pass
    return url


@pytest.mark.anyio
async def test_an_address_with_no_connection_is_never_up_and_udp_is_not_needed(changes, tmp_path):
    (tmp_path / "no_udp").touch()
    (tmp_path / "disconnected").touch()
    assert await changes.get() == ("failed", None)
    (tmp_path / "disconnected").unlink()
    assert (await changes.get())[0] == "up"


@pytest.mark.anyio
@pytest.mark.parametrize("trouble", ["disconnected", "hung"])
async def test_a_short_break_keeps_the_link_and_a_long_one_makes_another(
    changes, tmp_path, trouble
):
    link, file = await next_link(changes), tmp_path / trouble
    file.touch()
    assert await changes.get() == ("failed", None)
    file.unlink()
    assert await changes.get() == ("up", link)

    starts = (tmp_path / "starts").read_text()
    file.touch()
    await asyncio.to_thread(until, lambda: (tmp_path / "starts").read_text() != starts)
    file.unlink()
    assert await next_link(changes) != link
    with pytest.raises(ProcessLookupError):
        os.kill(int(starts.split()[-1]), 0)
