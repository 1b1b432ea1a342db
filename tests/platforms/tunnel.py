"""A server whose `cloudflared` is the stand-in."""

import os
import subprocess
import sys
from pathlib import Path

import httpx

from tests.platforms.installed import need
from tests.support.server import Server, free_port


class SharingServer(Server):
    """Its public addresses all lead to `edge_port`, on loopback."""

    def __init__(self, folder, *flags, **options):
        need("/usr/sbin/nginx")
        super().__init__(folder, **options)
        self.folder, self.edge_port = folder, free_port()
        (folder / "port").write_text(str(self.edge_port))
        pem = folder / "certificate.pem"
        make = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=stand-in"]
        subprocess.run(
            ["openssl", *make, "-keyout", pem, "-out", pem], check=True, capture_output=True
        )
        script = Path(__file__).with_name("cloudflared.py")
        (folder / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
        (folder / "cloudflared").chmod(0o755)
        self.environment |= {"STAND_IN_FOLDER": str(folder), "PATH": f"{folder}:{os.defpath}"}
        self.command += flags

    def __exit__(self, *_):
        self.stop()  # and so its tunnel

    @property
    def starts(self):
        """The process of each start of the stand-in."""
        path = self.folder / "starts"
        return list(map(int, path.read_text().split())) if path.exists() else []

    def visitor(self, link):
        """A client in another home. A link that has been handed out works at once."""
        link = httpx.URL(link)
        http = httpx.Client(
            base_url=f"https://127.0.0.1:{self.edge_port}",
            headers={"Host": link.host, "Origin": f"https://{link.host}"},
            params=link.params,
            verify=False,
            trust_env=False,
        )
        http.get(link.path).raise_for_status()
        return http
