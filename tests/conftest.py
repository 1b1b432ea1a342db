import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import seeded

pytest_plugins = ["tests.support.slow"]

seeded.seed_rooms(os.environ.setdefault(seeded.VARIABLE, "0"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def as_in_a_terminal():
    """What a test starts hears Ctrl-C and a hangup, which a background job and nohup ignore."""
    ctrl_c = signal.signal(signal.SIGINT, signal.default_int_handler)
    hangup = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGINT, ctrl_c)
    signal.signal(signal.SIGHUP, hangup)


def pytest_sessionfinish(session):
    """CI installs everything, so there a skipped test is a failed one."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("UNOMESA_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
