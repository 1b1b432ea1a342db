"""Pyodide, which is Python for a browser: one version, from its makers' npm package."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from unomesa.text import UserError

VERSION = "314.0.8"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
_NOTICE = f"""Pyodide {VERSION} is under the Mozilla Public License 2.0, and holds Python, which is
under the Python Software Foundation's licence. Its source is at https://github.com/pyodide/pyodide.
"""


def files(ours: bytes) -> dict[str, bytes]:
    """By name, with our archive of modules. The package is fetched once, and checked each time."""
    package = platformdirs.user_cache_path("unomesa", appauthor=False) / f"pyodide-{VERSION}.tgz"
    if not _is_ours(package):
        package.parent.mkdir(parents=True, exist_ok=True)
        _run(package.parent, "npm", "pack", "--loglevel=error", f"pyodide@{VERSION}")
        if not _is_ours(package):
            raise UserError("pyodide_differs", version=VERSION)
    with tarfile.open(package) as archive, TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in _FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
        (folder / "unomesa.zip").write_bytes(ours)
        _run(folder, "node", str(Path(__file__).with_name("precompile.mjs")), scratch)
        # Some hosts do not know that .mjs is JavaScript, and a browser then refuses to run it.
        found = {path.name.replace(".mjs", ".js"): path.read_bytes() for path in folder.iterdir()}
    return dict(sorted(found.items())) | {"NOTICE.txt": _NOTICE.encode()}


def _is_ours(package: Path) -> bool:
    return package.is_file() and hashlib.sha256(package.read_bytes()).hexdigest() == SHA256


def _run(folder: Path, program: str, *arguments: str) -> None:
    if (found := shutil.which(program)) is None:
        raise UserError("needs_npm")
    command = [found, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise UserError("pyodide_not_fetched", cause=done.stderr.strip().partition("\n")[0][:200])
