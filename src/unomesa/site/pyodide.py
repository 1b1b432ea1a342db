"""Pyodide, which is Python for a browser: one version, from its makers' npm package."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path

import platformdirs

from unomesa.text import UserError

VERSION = "314.0.8"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
# Some hosts do not know that .mjs is JavaScript, and a browser then refuses to run it.
_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
_NOTICE = f"""Pyodide {VERSION} is under the Mozilla Public License 2.0, and holds Python, which is
under the Python Software Foundation's licence. Its source is at https://github.com/pyodide/pyodide.
"""


def files() -> dict[str, bytes]:
    """By name. The package is fetched once, and checked each time."""
    package = platformdirs.user_cache_path("unomesa", appauthor=False) / f"pyodide-{VERSION}.tgz"
    if not _is_ours(package):
        _fetch(package.parent)
        if not _is_ours(package):
            raise UserError("pyodide_differs", version=VERSION)
    found = {"NOTICE.txt": _NOTICE.encode()}
    with tarfile.open(package) as archive:
        for theirs, ours in _FILES.items():
            member = archive.extractfile(f"package/{theirs}")
            assert member is not None
            found[ours] = member.read()
    return found


def _is_ours(package: Path) -> bool:
    return package.is_file() and hashlib.sha256(package.read_bytes()).hexdigest() == SHA256


def _fetch(folder: Path) -> None:
    if (npm := shutil.which("npm")) is None:
        raise UserError("needs_npm")
    folder.mkdir(parents=True, exist_ok=True)
    command = [npm, "pack", "--loglevel=error", f"pyodide@{VERSION}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise UserError("pyodide_not_fetched", cause=done.stderr.strip().partition("\n")[0])
