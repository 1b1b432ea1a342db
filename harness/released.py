"""The package as it was at a commit, taken from git, to run beside today's."""

from __future__ import annotations

import io
import os
import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "7ac76a5"


def unpack(folder: Path, commit: str = FIRST_RELEASE) -> dict[str, str]:
    """Put that commit's `src` in the folder. Returns an environment whose Python imports it.

    Today's `harness` and `benchmarks` can be imported there too, so one script can drive both.
    """
    archive = ["git", "-C", str(ROOT), "archive", "--format=zip", commit, "src"]
    packed = subprocess.run(archive, stdout=subprocess.PIPE, check=True).stdout
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return environment(folder)


def environment(tree: Path = ROOT) -> dict[str, str]:
    """An environment whose Python imports `unomesa` from this tree's `src`."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(tree / "src"), str(ROOT)])}
