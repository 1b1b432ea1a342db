"""A copy of the package to change as a contributor would, and a Python that imports it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def copy_package(folder):
    package = folder / "src" / "unomesa"
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "src" / "unomesa", package, ignore=ignored)


def environment(tree=ROOT):
    """An environment whose Python imports `unomesa` from this tree's `src`."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(tree / "src"), str(ROOT)])}


def python(env, *args):
    """What it prints. It must succeed."""
    run = subprocess.run([sys.executable, *args], env=env, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
