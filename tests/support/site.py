"""The built site behind a plain static host, which serves it under a path."""

import http.server
import shutil
import threading
from functools import partial

import pytest

from unomesa.site.build import build

PATH = "games/uno"


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticHost:
    """At localhost, which a browser trusts as it does HTTPS."""

    def __init__(self, root):
        if shutil.which("npm") is None:
            pytest.skip("no npm, which fetches Pyodide")
        self.folder = root / PATH
        build(self.folder)
        handler = partial(_Quiet, directory=root)
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://localhost:{self._server.server_port}/{PATH}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def python_started(page):
    """Waits for the progress bar to go."""
    page.wait_for_function("!document.querySelector('#too-old, .python')", timeout=120_000)
