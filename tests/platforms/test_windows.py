"""The launcher, the server and the terminal, with Windows's Python under Wine."""

import hashlib
import json
import shutil
import socket
import struct
import tarfile
import zipfile
from contextlib import contextmanager

import httpx
import pytest

from tests.platforms.downloads import UV, download_game, installing_from
from tests.platforms.installed import need
from tests.platforms.wine import Windows, dos
from tests.support.server import free_port, until
from unomesa import bots
from unomesa.protocol import Seat

pytestmark = pytest.mark.timeout(1200)

LAUNCH = ("cmd", "/c", "UNO-Windows.bat")
RESERVED_PORT = """
import socket
from unomesa.server.http.network import listen
with socket.socket() as holder:
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    holder.bind(("127.0.0.1", 0))
    def reserved(self, address):
        raise OSError(0, "forbidden by its access permissions", None, 10013)
    print(listen(*holder.getsockname()), end=" ")
    socket.socket.bind = reserved
    print(listen("127.0.0.1", 8108))
"""
AWAKE = "from wakepy import keep\nwith keep.presenting(on_fail='error') as mode: print(mode.active)"


@pytest.fixture
def windows(tmp_path):
    (tmp_path / "wine").mkdir()
    with Windows(tmp_path / "wine") as fresh:
        fresh.env |= {"UNO_HOST": "127.0.0.1", "UNO_PORT": str(free_port()), "UNO_NO_BROWSER": "1"}
        fresh.url = f"http://127.0.0.1:{fresh.env['UNO_PORT']}"
        yield fresh


@pytest.fixture
def game(windows):
    return download_game(windows.drive / "Ángela & Iñaki/unomesa (1)")


@contextmanager
def playing(windows, game):
    """Double-clicks, and waits until the game is ready. Gives what its window shows."""

    def shown():
        return log.read_text(errors="replace")

    log = game / "window.txt"
    with windows.start(*LAUNCH, log=log, cwd=game) as process:
        until(lambda: "Ctrl-C" in shown() or "Press any" in shown() or process.poll(), 400)
        assert "UNO is ready" in shown(), shown()
        yield shown


def offer_python(windows, mirror):
    """conda-forge's build stands in for the one that uv downloads."""
    path = mirror.folder / "python.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=1, dereference=True) as archive:
        home = windows.python.parent
        archive.add(home, "python", filter=lambda file: None if ".pdb" in file.name else file)
        for library in home.glob("Library/bin/*.dll"):
            archive.add(library, f"python/DLLs/{library.name}")
    build = {"name": "cpython", "arch": {"family": "x86_64"}, "os": "windows", "libc": "none"}
    build |= {"major": 3, "minor": 13, "patch": 0, "url": f"{mirror.url}/{path.name}"}
    build["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    (mirror.folder / "pythons.json").write_text(json.dumps({"stand-in": build}))


def test_a_windows_with_no_python_gets_one_through_uv(windows, game, mirror, tmp_path):
    def failure(folder=game):
        status, said = windows.run(*LAUNCH, cwd=folder)
        assert (status, "Press any key" in said) == (1, True), said
        return said

    shutil.copy(game / "UNO-Windows.bat", windows.drive)  # as opening it inside the ZIP does
    assert 'choose "Extract All"' in failure(windows.drive)

    mirror.stand_in_for_releases(game)
    _, said = windows.run("cmd", "/c", "set PROCESSOR_ARCHITECTURE=x86&& UNO-Windows.bat", cwd=game)
    assert "needs a 64-bit Windows" in said
    assert "uv could not be downloaded" in failure()
    with zipfile.ZipFile(uv := mirror.folder / "uv-x86_64-pc-windows-msvc.zip", "w") as archive:
        archive.write(need(f"{UV}/uv.exe"), "uv.exe")
    assert "not the uv that was expected" in failure()
    assert list((game / ".uv").iterdir()) == []

    mirror.stand_in_for_releases(game, trust=uv)
    windows.env["UV_PYTHON_DOWNLOADS_JSON_URL"] = f"{mirror.url}/pythons.json"
    assert "Python could not be downloaded" in failure()

    offer_python(windows, mirror)
    with playing(windows, game) as shown:
        assert "Preparando el juego" in shown()
        status, said = windows.run(*LAUNCH, cwd=game)
        assert (status, "already running" in said) == (0, True), said

    shutil.rmtree(mirror.folder)
    status, said = windows.run(*LAUNCH, "--version", cwd=game, **installing_from("C:\\nowhere"))
    assert (status, said.split()[0]) == (0, "unomesa"), said


def test_the_server_and_the_terminal_play_with_a_python_that_is_there(windows, game):
    home = windows.python.parent
    windows.env["WINEPATH"] = f"{dos(home)};{dos(home / 'Library/bin')}"
    python = game / ".venv-play/Scripts/python.exe"
    with playing(windows, game) as shown:
        assert "uv" not in shown()
        for _ in range(200):  # phones that reset as they connect
            with socket.create_connection(("127.0.0.1", int(windows.env["UNO_PORT"]))) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

        rules = {"hand_size": 3, "target": 0}
        with Seat.create(windows.url, "Ana", rules=rules, bots=["hard"]) as ana:
            join = (python, "-m", "unomesa", "join", str(ana.link), "--name=Tere", "--plain")
            with windows.start(*join, log=game / "terminal.txt") as terminal:
                terminal.stdin.write(b"1\r\n" * 2000)
                terminal.stdin.close()
                until(lambda: len(ana.state()["seats"]) == 3, 300)
                ana.deal()
                assert ana.play(bots.create("normal", seed=1))["status"] == "finished"
                assert terminal.wait(300) == 0
            # Replays are made in another process, which not every event loop can start.
            assert httpx.get(f"{ana.link.api}/replay", trust_env=False, timeout=300).is_success
        assert "Traceback" not in shown()

    seats = "--seats=easy,hard", "--save=match.jsonl", "--seed=1"
    assert windows.run(*LAUNCH, "play", "--plain", *seats, cwd=game)[0] == 0
    assert windows.run(*LAUNCH, "verify", "match.jsonl", cwd=game)[0] == 0
    assert windows.run(python, "-c", RESERVED_PORT) == (0, "None None\r\n")
    assert windows.run(python, "-c", AWAKE) == (0, "True\r\n")
