"""A copy of the package to change as a contributor would, and a Python that imports it."""

import shutil
import subprocess
import sys

from harness import released


def copy_package(folder):
    package = folder / "src" / "unomesa"
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(released.ROOT / "src" / "unomesa", package, ignore=ignored)


def python(env, *args):
    """What it prints. It must succeed."""
    run = subprocess.run([sys.executable, *args], env=env, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
