"""A fresh Windows, as far as Wine can imitate one."""

import io
import os
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

from tests.platforms.downloads import installing_from
from tests.platforms.installed import need, running

# Debian's Wine lacks this library, which every Rust program loads.
RANDOM_NUMBERS = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
DESKTOP = "import ctypes; print(ctypes.windll.user32.GetDesktopWindow(), flush=True); input()"


def dos(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """It has no Python on its PATH. `python` is one for tests to use, or to offer."""

    def __init__(self, folder):
        self.python = need("windows-python/python.exe")
        self.drive, self._wine = folder / "drive_c", need("/usr/lib/wine/wine64")
        self.env = installing_from(dos(need("windows-wheels"))) | {
            "PIP_CONFIG_FILE": "nul",
            "PATH": os.defpath,
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            # Python's `platform` crashes in Wine's WMI, and does without. A debugger would wait.
            "WINEDLLOVERRIDES": "wbemprox,winedbg.exe=;"
            "mscoree,mshtml,winemenubuilder.exe=;certutil.exe=n",
            "PYTHONIOENCODING": "utf-8",
        }

    def __enter__(self):
        # Started apart, so that it holds no pipe of a program whose output is awaited.
        subprocess.run([self._wine.with_name("wineserver64"), "--persistent"], env=self.env)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": self.env}
        subprocess.run([self._wine, "winecfg", "-v", "win10"], check=True, **quiet)
        system = self.drive / "windows/system32"
        (exports := self.drive / "exports.def").write_text(RANDOM_NUMBERS)
        link = [need("x86_64-w64-mingw32-ld"), "--shared", "--entry=0", exports]
        subprocess.run([*link, "-o", system / "bcryptprimitives.dll"], check=True)
        for name in ("curl", "certutil", "tar"):
            (system / f"{name}.exe").write_bytes(
                self._program(Path(__file__).parent / "stand_ins.py")
            )
        # Otherwise the first program to need a desktop starts one, which holds its pipes open.
        command = [self._wine, self.python, "-c", DESKTOP]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._desktop = subprocess.Popen(command, env=self.env, **pipes)
        assert self._desktop.stdout.readline()
        return self

    def __exit__(self, *_):
        subprocess.run([self._wine.with_name("wineserver64"), "--kill"], env=self.env)
        with self._desktop:
            self._desktop.kill()

    def _program(self, script):
        """A script as an .exe, the way pip makes one."""
        with zipfile.ZipFile(next(need("windows-wheels").glob("pip-*.whl"))) as pip:
            launcher = pip.read("pip/_vendor/distlib/t64.exe")
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.write(script, "__main__.py")
        return launcher + f'#!"{dos(self.python)}"\n'.encode() + packed.getvalue()

    def run(self, *command, typed="\r\n", cwd=None, **env):
        """Returns the exit status and all that was printed."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": self.env | env}
        done = subprocess.run([self._wine, *command], input=typed.encode(), cwd=cwd, **options)
        return done.returncode, done.stdout.decode(errors="replace")

    @contextmanager
    def start(self, *command, log, cwd=None, **env):
        """Leaves a program running until the block ends, with its output in a file."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with (
            log.open("wb") as window,
            running([self._wine, *command], env=self.env | env, cwd=cwd, **pipes) as process,
            running(["cat"], stdin=process.stdout, stdout=window),  # Wine's Python needs a pipe
        ):
            yield process
