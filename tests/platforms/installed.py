"""What `.ci/platforms` has installed, and running it."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

HOME = Path(os.environ.get("UNOMESA_PLATFORMS") or Path.home() / ".cache/unomesa-platforms")
ROOT = Path(__file__).parents[2]


def need(name):
    """A path in that script's folder, or a program. Without it, the test is skipped."""
    found = HOME / name if (HOME / name).exists() else shutil.which(name)
    return Path(found or pytest.skip(f"no {name}: .ci/platforms installs it"))


@contextmanager
def running(command, **options):
    """A process which, with all that it starts, ends with the block."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)  # first, so that each can tidy up
                with suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                os.killpg(process.pid, signal.SIGKILL)
