"""Behind a real nginx, for programs."""

import subprocess

import httpx
import pytest

from tests.platforms.installed import need, running
from tests.platforms.nginx import nginx, under_a_prefix
from tests.support import seeded
from tests.support.server import Server, free_port, until
from unomesa import bots
from unomesa.protocol import Seat
from unomesa.server.http import qr


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    path = tmp_path / "both.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=uno -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([need("openssl"), *make.split(), "-keyout", path, "-out", path], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    return path


def test_links_qr_codes_and_the_terminal_keep_the_prefix(tmp_path, certificate, monkeypatch):
    monkeypatch.setenv("UNOMESA_DATA", str(tmp_path))
    (typed := tmp_path / "typed").write_text("1\n" * 2000)
    with (
        under_a_prefix(tmp_path, certificate) as server,
        Seat.create(server.public, "Ana", rules={"hand_size": 3, "target": 0}) as ana,
        httpx.Client(transport=httpx.HTTPTransport(), follow_redirects=True) as http,
    ):
        link = f"{server.public}t/{ana.link.code}"
        assert ana.state()["link"] == link
        assert http.get(f"{ana.link.api}/qr.svg").text == qr.svg(link)
        for path in (ana.link.code, f"T/{ana.link.code}/"):
            assert http.get(server.public + path).raise_for_status().url == link
        assert http.get(server.public[:-1]).raise_for_status().url == server.public
        assert http.get(f"{server.public}metrics").status_code == 404

        join = [*seeded.UNO, "join", link, "--name=Tere", "--plain"]
        with typed.open() as keys, running(join, stdin=keys, stdout=subprocess.DEVNULL) as terminal:
            until(lambda: len(ana.state()["seats"]) == 2)
            assert ana.play(bots.create("normal", seed=1))["status"] == "finished"
            assert terminal.wait(60) == 0


@pytest.mark.parametrize(
    ("header", "trusted", "status"),
    [
        ("Host $host:443", "127.0.0.1", 200),
        ("X-Forwarded-Host $host", "127.0.0.1", 200),
        ("X-Forwarded-Host $host", "127.0.0.2", 403),
        ("X-Nothing 1", "127.0.0.1", 403),
    ],
)
def test_a_page_is_known_by_the_name_that_the_proxy_passes_on(tmp_path, header, trusted, status):
    def open_table(origin):
        headers = {"Host": "game.test", "Origin": origin}
        url = f"http://127.0.0.1:{port}/uno/api/tables"
        return httpx.post(url, json={"name": "Ana"}, headers=headers, trust_env=False).status_code

    port, location = (
        free_port(),
        f"location /uno/ {{ proxy_pass http://uno/; proxy_set_header {header}; }}",
    )
    with (
        Server(tmp_path, trusted_proxies=trusted) as server,
        nginx(tmp_path, server, port, location),
    ):
        assert [open_table("https://game.test") for _ in range(2)] == [status] * 2
        assert server.log.count("--public-url") == (status == 403)
        for other in ("https://elsewhere.test", "https://game.test:8443", "null"):
            assert open_table(other) == 403
