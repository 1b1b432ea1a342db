"""`uno serve --share`, with a stand-in for cloudflared in front of a real nginx."""

import os
import signal
from contextlib import closing

import httpx
import pytest

from tests.platforms.tunnel import SharingServer
from tests.support.guests import Guest, table_of_two
from tests.support.server import until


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
