"""The built site behind a plain static host, which serves it under a path."""

import http.server
import inspect
import io
import json
import os
import shutil
import threading
import zipfile
from functools import cache, partial
from unittest import mock

import pytest

from tests.support import seeded
from unomesa.site import pyodide
from unomesa.site.build import build

PATH = "games/uno"
NO_RELAY = "ws://127.0.0.1:9"  # no test may ever call the public ones

_compiled = cache(pyodide.files)  # it takes ten seconds
_SEEDING = """
import random
from unomesa.rooms import Room
{source}
seed_rooms({seed!r})
"""


def _compiled_with_seed(ours):
    """Our modules, of which the site's first seeds every room."""
    source, changed = inspect.getsource(seeded.seed_rooms), io.BytesIO()
    seeding = _SEEDING.format(source=source, seed=os.environ[seeded.VARIABLE]).encode()
    with zipfile.ZipFile(io.BytesIO(ours)) as old, zipfile.ZipFile(changed, "w") as new:
        for member in old.infolist():
            added = seeding if member.filename == "unomesa/site/__init__.py" else b""
            new.writestr(member, old.read(member) + added)
    return _compiled(changed.getvalue())


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticHost:
    """At localhost, which a browser trusts as it does HTTPS.

    Its deals are seeded as a test's server's are, unless it is `as_shipped`.
    """

    def __init__(self, root, relay=NO_RELAY, *, as_shipped=False):
        if shutil.which("npm") is None:
            pytest.skip("no npm, which fetches Pyodide")
        self.folder = root / PATH
        with mock.patch.object(pyodide, "files", _compiled if as_shipped else _compiled_with_seed):
            build(self.folder, [relay], ["none"])
        self._root = root

    def __enter__(self):
        handler = partial(_Quiet, directory=self._root)
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://localhost:{self._server.server_port}/{PATH}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def python_started(page):
    """Waits for the progress bar to go."""
    page.wait_for_function("!document.querySelector('#too-old, .python')", timeout=120_000)


def ready_offline(page):
    """Waits until the page says so."""
    page.get_by_role("log").get_by_text("Ready to play offline.").wait_for(
        state="attached", timeout=120_000
    )


def command(page, **fields):
    """Sent as the page's own first player, where the screens would take many taps."""
    page.evaluate(
        """async ([root, body]) => {
        const [{ code, tokens }] = JSON.parse(localStorage["unomesa.tables"]);
        const { api } = await import(`${root}static/session/api.js`);
        await api(`/tables/${code}/commands`, { body, token: Object.values(tokens)[0] });
    }""",
        [page.url.partition("?")[0], {"id": json.dumps(fields)[:100], **fields}],
    )
