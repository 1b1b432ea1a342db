"""Makes the virtual environment of the launchers and of `scripts/test`, once.

    prepare.py check               exits with 0 if this Python can make one
    prepare.py ready FOLDER EXTRAS exits with 0 if FOLDER is up to date
    prepare.py make FOLDER EXTRAS  brings it up to date, through uv if `uv run` started this

Nothing is installed yet, so it uses the standard library alone, and speaks both languages.
"""

from __future__ import annotations

import compileall
import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
WINDOWS = sys.platform == "win32"
# Every dependency has wheels for these; a newer Python may need a compiler. The launchers give uv
# the same range.
OLDEST, NEWEST = (3, 11), (3, 14)
PATIENCE_SECONDS = 3600
PLAYERS_FOLDER = ".venv-play"

SETTING_UP = """Preparando el juego. Solo pasa esta vez: necesita internet y unos minutos.
Setting up the game. It happens only this once, and needs the internet and a few minutes."""
WAITING = """Otra ventana está preparando el juego. Esperando a que termine...
Another window is setting up the game. Waiting for it..."""
NOT_INSTALLED = """
No se han podido instalar las piezas del juego; la causa está arriba.
Comprueba que hay internet y sitio en el disco, y vuelve a intentarlo.

The game's parts could not be installed; the cause is above.
Check that the internet works and the disk has room, and try again."""
NO_EXTRA = """
No se ha podido instalar el extra «{extra}», y el juego sigue sin él. Para intentarlo de nuevo,
borra la carpeta {folder}.
The extra "{extra}" could not be installed, and the game goes on without it. To try again, delete
the folder {folder}."""
NOT_WRITABLE = """{cause}
No se puede escribir en esta carpeta. Cópiala a tu carpeta personal y vuelve a intentarlo allí.
This folder cannot be written to. Copy it into your home folder, and try again there."""


def is_suitable() -> bool:
    """The Microsoft Store's Python is not: it would keep the tables where no other finds them."""
    from_store = "WindowsApps" in sys.executable
    whole = find_spec("ensurepip") is not None  # Debian packages this part of `venv` apart
    return has_wheels() and whole and not from_store


def has_wheels() -> bool:
    """Whether every dependency comes built for this Python."""
    usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return OLDEST <= sys.version_info[:2] <= NEWEST and usual and sys.maxsize > 2**32


def stamp(extras: str) -> bytes:
    """It changes when the dependencies do, or the folder moves."""
    wanted = os.fsencode(ROOT) + extras.encode() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(wanted).hexdigest().encode()


def is_ready(venv: Path, extras: str) -> bool:
    """Whether the last installation finished, and is the one wanted."""
    installed = venv / "installed"
    return installed.exists() and installed.read_bytes() == stamp(extras)


def make(venv: Path, extras: str) -> None:
    """One window at a time, since people double-click twice."""
    Path(f"{venv}.lock").touch()
    # A lock that works on every system, and ends with the process however that ends.
    lock = sqlite3.connect(f"{venv}.lock", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        print(WAITING, file=sys.stderr)
        lock.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
        lock.execute("BEGIN EXCLUSIVE")
    python = venv / ("Scripts/python.exe" if WINDOWS else "bin/python")
    # A failed attempt may have left one that was made with the wrong Python.
    checks = (("-m", "pip", "--version"), (Path(__file__).absolute(), "check"))
    usable = python.exists() and all(succeeds(python, *check, silent=True) for check in checks)
    if not (usable and is_ready(venv, extras)):
        print(SETTING_UP, file=sys.stderr)
        (venv / "installed").unlink(missing_ok=True)
        optional = venv.name == PLAYERS_FOLDER  # the tests need all of theirs
        if not ((usable or create(venv)) and install(python, "" if optional else extras)):
            sys.exit(NOT_INSTALLED)
        for extra in extras.replace(",", " ").split() if optional else ():
            if not install(python, extra):  # as `ai` on an Intel Mac, where Numba has no wheels
                print(NO_EXTRA.format(extra=extra, folder=venv), file=sys.stderr)
        compileall.compile_dir(ROOT / "src", quiet=2)  # only makes starting quicker
        (venv / "installed").write_bytes(stamp(extras))
    lock.close()


def create(venv: Path) -> bool:
    """An empty environment with pip in it."""
    shutil.rmtree(venv, ignore_errors=True)
    if uv := os.environ.get("UV"):
        return succeeds(uv, "venv", "-q", "--seed", "--python", sys.executable, venv)
    return succeeds(sys.executable, "-m", "venv", venv)


def install(python: Path, extras: str) -> bool:
    """The game and what it needs."""
    # An editable install notes this folder in a file that Windows's Python 3.11 misreads if the
    # path has accents. There the launcher sets PYTHONPATH instead.
    project = [*([] if WINDOWS else ["--editable"]), f".[{extras}]" if extras else "."]
    if uv := os.environ.get("UV"):
        return succeeds(uv, "pip", "install", "-q", "--python", python, *project)
    return succeeds(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *project)


def succeeds(*command: str | Path, silent: bool = False) -> bool:
    """Runs a command, leaving standard input and output to the game."""
    out = subprocess.DEVNULL if silent else sys.stderr
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=out, stderr=out) == 0


def main(task: str, folder: str = "", extras: str = "") -> bool:
    """Whether the task succeeded."""
    if task == "check":
        return is_suitable()
    if task == "ready":
        return is_ready(ROOT / folder, extras)
    try:
        make(ROOT / folder, extras)
    except OSError as error:
        sys.exit(NOT_WRITABLE.format(cause=error))
    return True


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
