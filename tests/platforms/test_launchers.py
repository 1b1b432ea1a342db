"""The Mac's launcher and `scripts/start`, from a downloaded ZIP. They run here on Linux."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager

import pytest

from tests.platforms.downloads import UV, download_game, installing_from
from tests.platforms.installed import ROOT, need, running
from tests.support.server import free_port, until
from unomesa.protocol import Seat

pytestmark = pytest.mark.timeout(900)

TOOLS = "sh dirname uname sed mkdir rm mv tar gzip curl sha256sum getconf"
FOLDER = "Mis descargas/Ángela & Iñaki/unomesa (1)"


class Computer:
    """Its PATH has a few tools, and only the Python that the test puts there."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "bin"
        self.bin.mkdir()
        for tool in TOOLS.split():
            (self.bin / tool).symlink_to(need(tool))
        self.script("browser", f'echo "$1" >>"{folder}/opened"')
        self.env = installing_from(need("linux-wheels")) | {
            "PATH": str(self.bin),
            "HOME": str(folder / "home"),
            "BROWSER": "browser",
            "LANG": "C.UTF-8",
            "UNO_HOST": "127.0.0.1",
            "UNO_PORT": str(free_port()),
            "UV_OFFLINE": "1",
        }
        self.url = f"http://127.0.0.1:{self.env['UNO_PORT']}"

    def script(self, name, line):
        (self.bin / name).unlink(missing_ok=True)  # never write through a link to the real tool
        (self.bin / name).write_text(f"#!/bin/sh\n{line}\n")
        (self.bin / name).chmod(0o755)

    def opened(self):
        log = self.folder / "opened"
        return re.findall(r"(?m)^(.*?)/#owner=\S+$", log.read_text()) if log.exists() else []

    def run(self, *command):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        # Away from the checkout, where uv would find the Python of its .venv.
        return subprocess.run(command, input="\n", env=self.env, cwd=self.folder, **options)

    @contextmanager
    def playing(self, game):
        """Double-clicks, and waits for the browser to open."""
        before, log = len(self.opened()), self.folder / "window"
        with (
            log.open("w") as window,
            running(
                [game / "UNO-Mac.command"],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=window,
                stderr=window,
            ) as process,
        ):
            until(lambda: len(self.opened()) > before or process.poll() is not None, 600)
            assert self.opened()[before:] == [self.url], log.read_text()
            yield log.read_text()


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.fixture
def game(tmp_path):
    return download_game(tmp_path / FOLDER)


@pytest.fixture
def uv_archive(mirror):
    name = f"uv-{platform.machine()}-unknown-linux-musl"
    with tarfile.open(mirror.folder / f"{name}.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(need(f"{UV}/uv"), f"{name}/uv")
    return mirror.folder / f"{name}.tar.gz"


def test_a_double_click_a_second_one_and_a_newer_download(computer, game, tmp_path):
    (computer.bin / "python3").symlink_to(os.path.realpath(sys.executable))
    with computer.playing(game) as said, Seat.create(computer.url, "Ana", bots=["easy"]) as ana:
        assert "Preparando el juego" in said
        assert "Setting up the game" in said
        again = computer.run(game / "UNO-Mac.command")
        assert (again.returncode, computer.opened()) == (0, [computer.url] * 2)
        assert "already running" in again.stdout

    newer = download_game(tmp_path / "unomesa (2)")
    shutil.rmtree(game)
    command, options = [newer / "scripts/start", "--version"], {"env": computer.env, "text": True}
    with running(command, stderr=subprocess.PIPE, **options) as impatient:
        assert "Preparando" in impatient.stderr.readline()
        second = computer.run(*command)
        assert (second.returncode, impatient.wait(600)) == (0, 0)
        assert "Setting up the game" not in second.stdout
    computer.env |= installing_from(tmp_path / "no network")
    with computer.playing(newer), Seat(ana.link, ana.token) as back:
        assert back.state()["you"]["seat"] == 0


def give_uv_a_python(computer):
    """This one stands in for a Python that uv has downloaded."""
    name = f"cpython-{platform.python_version()}-linux-{platform.machine()}-gnu"
    (home := computer.folder / "pythons" / name).joinpath("bin").mkdir(parents=True)
    shutil.copy(sys.executable, home / f"bin/python3.{sys.version_info.minor}")
    (home / "lib").symlink_to(f"{sys.base_prefix}/lib")
    computer.env["UV_PYTHON_INSTALL_DIR"] = str(home.parent)


def test_a_python_without_venv_is_made_up_for_by_uv(computer, game, mirror, uv_archive, tmp_path):
    (computer.bin / "python3").symlink_to(os.path.realpath(sys.executable))
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['ensurepip'] = None")
    computer.env["PYTHONPATH"] = str(tmp_path)
    computer.env["UNOMESA_EXTRAS"] = "ai"  # which has no wheels here
    computer.script("uv", "exit 2")  # too old to know the options
    mirror.stand_in_for_releases(game, trust=uv_archive)
    said = computer.run(game / "UNO-Mac.command").stdout
    assert "Descargando uv" in said
    assert "Python could not be downloaded" in said, "uv must not take the one passed over"

    give_uv_a_python(computer)
    with computer.playing(game) as said:
        assert 'The extra "ai" could not be installed' in said
    uv_archive.unlink()
    computer.env |= installing_from(tmp_path / "no network")
    with computer.playing(game) as said:
        assert said.startswith("UNO is ready")


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        ("pass", 0),
        ("sys.maxsize = 2**31 - 1", 1),
        ("sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1", 1),
        ("sys.implementation.name = 'pypy'", 1),
    ],
)
def test_a_python_with_no_wheels_is_passed_over(computer, tmp_path, kind, status):
    (tmp_path / "sitecustomize.py").write_text(f"import sys, sysconfig; {kind}")
    computer.env["PYTHONPATH"] = str(tmp_path)
    checked = computer.run(sys.executable, ROOT / "scripts/prepare.py", "check")
    assert (checked.returncode, checked.stdout) == (status, "")


@pytest.mark.parametrize("machine", ["armv7l", "aarch64"])
def test_a_32_bit_system_is_told_so_and_the_internet_is_not_blamed(computer, game, mirror, machine):
    mirror.stand_in_for_releases(game)
    computer.script("uname", f'[ "$1" = -s ] && echo Linux || echo {machine}')
    computer.script("getconf", "echo 32")
    said = computer.run(game / "UNO-Mac.command").stdout
    assert ("needs a 64-bit system" in said, "internet" in said) == (True, False)


def test_each_failure_waits_with_its_cause_and_remedy(computer, game, mirror, uv_archive, tmp_path):
    def failure(launcher=game / "UNO-Mac.command"):
        result = computer.run(launcher)
        assert (result.returncode, "Traceback" in result.stdout) == (1, False), result.stdout
        assert result.stdout.endswith("Press Return to close. ")
        return result.stdout

    assert "Extract the whole ZIP" in failure(shutil.copy(game / "UNO-Mac.command", tmp_path))

    computer.script("python3", "exit 1")
    mirror.stand_in_for_releases(game)
    assert "not the uv that was expected" in failure()
    assert list((game / ".uv").iterdir()) == []

    mirror.stand_in_for_releases(game, trust=uv_archive)
    hidden = uv_archive.rename(tmp_path / "hidden")
    assert "uv could not be downloaded" in failure()
    hidden.rename(uv_archive)
    assert "Python could not be downloaded" in failure()

    (computer.bin / "python").symlink_to(os.path.realpath(sys.executable))
    computer.env |= installing_from(tmp_path / "no network")
    assert "Check that the internet works and the disk has room" in failure()
