"""What a family downloads: the game as a ZIP, and uv from a stand-in for its release page."""

import hashlib
import os
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.platforms.installed import ROOT, need

PINS = (ROOT / "scripts/uv.txt").read_text()
UV = "uv-" + re.search(r"^release .*/(.*)", PINS, re.MULTILINE)[1]


def download_game(folder):
    """The working tree, through `git archive` as a code host serves it, and unzipped."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.parent / "git"
    subprocess.run([need("git"), "init", "-q", "--bare", scratch], check=True)
    git = ["git", f"--git-dir={scratch}", f"--work-tree={ROOT}", "-c", "core.safecrlf=false"]
    subprocess.run([*git, "add", "--all"], cwd=ROOT, check=True)
    tree = subprocess.check_output([*git, "write-tree"], text=True).strip()
    subprocess.run([*git, "archive", "-o", scratch / "uno.zip", tree], check=True)
    subprocess.run([need("unzip"), "-q", scratch / "uno.zip", "-d", folder], check=True)
    shutil.rmtree(scratch)
    return folder


def installing_from(wheels):
    """An environment in which pip and uv see this folder, and no index."""
    return {
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(wheels),
        "UV_NO_CONFIG": "1",
        "UV_DEFAULT_INDEX": f"{wheels}",
        "UV_FIND_LINKS": str(wheels),
    }


class Mirror:
    """Serves a folder on the loopback."""

    def __init__(self, folder):
        folder.mkdir()
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        self.folder, self._server = folder, ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def stand_in_for_releases(self, game, trust=None):
        """Points that copy of the game here. Only an archive to `trust` gets a new hash."""
        pins = re.sub(r"(?m)^release .*", f"release {self.url}", PINS)
        if trust:
            digest = hashlib.sha256(trust.read_bytes()).hexdigest()
            pins = re.sub(rf"(?m)^{trust.name} .*", f"{trust.name} {digest}", pins)
        (game / "scripts/uv.txt").write_text(pins)
