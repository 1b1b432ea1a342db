"""A real nginx in front of a server, with the manual's own `location` for a prefix."""

import re
import socket
from contextlib import contextmanager

from tests.platforms.installed import ROOT, need, running
from tests.support.server import Server, free_port, until

CONFIG = """
daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    upstream uno {{ server 127.0.0.1:{upstream}; }}
    server {{ listen 127.0.0.1:{port} {tls}; {location} location / {{ return 418; }} }}
}}"""


def manuals_location():
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    return re.search(r"```nginx\n(location /uno/ .*?)```", manual, re.DOTALL)[1]


@contextmanager
def nginx(folder, server, port, location, certificate=None):
    tls = f"ssl; ssl_certificate {certificate}; ssl_certificate_key {certificate}"
    values = {"upstream": server.port, "port": port, "tls": tls if certificate else ""}
    (config := folder / "nginx.conf").write_text(
        CONFIG.format(folder=folder, location=location, **values)
    )

    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with running([need("/usr/sbin/nginx"), "-e", "stderr", "-c", config]) as process:
        until(listening)
        yield


@contextmanager
def under_a_prefix(folder, certificate=None):
    """Gives the server, whose `public` address ends in /uno/."""
    port = free_port()
    public = f"{'https' if certificate else 'http'}://127.0.0.1:{port}/uno/"
    with (
        Server(folder, pace=0, public_url=public) as server,
        nginx(folder, server, port, manuals_location(), certificate),
    ):
        server.public = public
        yield server
