"""Phones find the server, and forgive what is typed."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.guests import table_of_two
from tests.support.nodes import Cluster
from unomesa.server.http import network

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
HYPER_V = "Hyper-V Virtual Ethernet Adapter"


@pytest.mark.parametrize(
    ("adapters", "default", "best"),
    [
        ("lo=127.0.0.1,docker0=172.17.0.1,tun0=10.8.0.2,wlan0=10.0.0.7", "10.8.0.2", "10.0.0.7"),
        ("virbr0=192.168.122.1,eth0=169.254.3.3,en0=172.20.10.2", None, "172.20.10.2"),
        ("utun4=192.168.9.2,bridge100=192.168.64.1,en0=10.0.0.7", "192.168.9.2", "10.0.0.7"),
        ("VirtualBox=192.168.56.1,Ethernet=10.1.1.5,Wi-Fi=192.168.1.20", None, "192.168.1.20"),
        ("Realtek PCIe GbE=192.168.7.1,Intel(R) Wi-Fi 6=10.1.1.5", "10.1.1.5", "10.1.1.5"),
        (f"{HYPER_V}=192.168.80.1,NETGEAR WG111 Adapter=10.0.0.7", None, "10.0.0.7"),
        (f"{HYPER_V}=192.168.80.1,{HYPER_V} #2=10.0.0.7", "10.0.0.7", "10.0.0.7"),
        ("Radmin VPN=192.168.3.2,Intel(R) Wi-Fi 6=10.0.0.7", "192.168.3.2", "10.0.0.7"),
        ("TAP-Windows Adapter V9=192.168.3.2,Wi-Fi=10.0.0.7", "192.168.3.2", "10.0.0.7"),
    ],
)
def test_a_physical_adapter_comes_first_and_the_default_route_breaks_ties(adapters, default, best):
    pairs = [tuple(pair.split("=")) for pair in adapters.split(",")]
    for listed in (pairs, pairs[::-1]):
        found = network.ranked(listed, lambda: default)
        assert found[0] == best
        assert set(found) == {address for _, address in pairs} - {"127.0.0.1"}


@pytest.mark.anyio
async def test_the_host_may_pick_another_of_this_machines_addresses(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_addresses", lambda _: ["192.168.1.20", "10.8.0.2"])
    node = Cluster(str(tmp_path / "tables.db")).start(host="0.0.0.0", port=8108)

    async def ask(host, **body):
        answer = await node.http.post(
            "/api/qr", json={"path": "/t/1"} | body, headers={"Host": host}
        )
        return answer.json()

    best, other = await ask("localhost:8108"), await ask("localhost:8108", address="10.8.0.2")
    assert (best["link"], best["local"]) == ("http://192.168.1.20:8108/t/1", True)
    assert other["link"] == "http://10.8.0.2:8108/t/1"
    assert other["rows"] != best["rows"]
    assert best["addresses"] == other["addresses"] == ["192.168.1.20", "10.8.0.2"]
    assert (await ask("localhost:8108", address="10.9.9.9"))["code"] == "bad_request"
    stranger = await ask("uno.example.org")
    assert (stranger["addresses"], stranger["local"]) == ([], False)
    assert (await ask("laptop.local:8108"))["local"]
    await node.close()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/T/123456", "/t/123456"),
        ("/TV/123456/?lang=es", "/tv/123456?lang=es"),
        ("/t/123456/TV/", "/t/123456/tv"),
        ("/123-456/", "/t/123456"),
        ("/Tv/", "/tv"),
        ("/tv", "/tv"),
        ("/rules/", "/rules"),
    ],
)
def test_an_address_is_understood_as_it_is_typed(http, typed, meant):
    page = http.get(typed, follow_redirects=True)
    assert (page.url.raw_path.decode(), page.content) == (meant, http.get("/").content)


@pytest.mark.parametrize("path", ["/nothing", "/t", "/no/such/page", "//elsewhere.example"])
def test_a_wrong_address_gets_the_page_in_a_browser_and_json_elsewhere(server, http, path):
    lost = http.get(server.url + path, headers=BROWSER)
    assert (lost.status_code, lost.content) == (404, http.get("/").content)
    assert http.get(server.url + path).json()["code"] == "not_found"
    assert http.get(f"/api{path}", headers=BROWSER).json()["code"] == "not_found"


def test_head_works_wherever_get_does(http):
    ana, _ = table_of_two(http)
    routes = [
        path for path, ways in http.get("/openapi.json").json()["paths"].items() if "get" in ways
    ]
    routes += ["/", "/tv", "/{code}", "/static/app.js", "/api/text/en/cards", "/nothing"]
    for route in routes:
        path = re.sub(r"{\w+}", "1", route.replace("{code}", ana.code))
        got, head = (http.request(method, path, headers=ana.headers) for method in ("GET", "HEAD"))
        assert (head.status_code, head.content) == (got.status_code, b""), path
        assert head.headers.get("content-type") == got.headers.get("content-type")


@pytest.mark.anyio
async def test_under_a_prefix_the_root_is_found_with_the_proxy_and_without(tmp_path):
    node = Cluster(str(tmp_path / "tables.db")).start(public_url="https://example.org/uno")
    for root in ("https://example.org/uno/", "http://localhost:8108/"):
        for path in ("", "tv", "t/123456", "t/123456/tv", "no/such/page/"):
            page = await node.http.get(f"/{path}", headers=BROWSER)
            assert urljoin(root + path, re.search('<base href="(.*?)"', page.text)[1]) == root
        for path in ("123456", "T/123456/"):
            onward = (await node.http.get(f"/{path}")).headers["location"]
            assert urljoin(root + path, onward) == f"{root}t/123456"
    await node.close()
