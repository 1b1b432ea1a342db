"""A plain run leaves out the tests that tests/slow.txt lists. `--all`, or a path, runs them."""

from fnmatch import fnmatchcase
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
LONG_SECONDS = 4  # a plain run ends by naming any test that took longer

_TEXT = (TESTS / "slow.txt").read_text(encoding="utf-8")
LINES = [entry for line in _TEXT.splitlines() if (entry := line.partition("#")[0].strip())]


def is_slow(test, lines=LINES):
    """By the last line that names its folder, file, function or case. `!` makes an exception."""
    for line in reversed(lines):
        pattern = line.removeprefix("!").replace("[", "[[]")
        if any(fnmatchcase(test, pattern + rest) for rest in ("", "/*", "::*", "[[]*")):
            return not line.startswith("!")
    return False


def is_all_slow(file, lines=LINES):
    """Whether a plain run need not even import it."""
    return is_slow(file, lines) and not any(line.startswith(f"!{file}") for line in lines)


def _is_plain(config):
    return not config.getoption("all") and config.args_source is not pytest.Config.ArgsSource.ARGS


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")


def pytest_ignore_collect(collection_path, config):
    if _is_plain(config) and collection_path.match("test_*.py"):
        return is_all_slow(collection_path.relative_to(TESTS).as_posix()) or None
    return None


def pytest_collection_modifyitems(config, items):
    if _is_plain(config):
        slow = {
            item: item.get_closest_marker("slow") or is_slow(item.nodeid.removeprefix("tests/"))
            for item in items
        }
        config.hook.pytest_deselected(items=[item for item in items if slow[item]])
        items[:] = [item for item in items if not slow[item]]


def pytest_terminal_summary(terminalreporter, config):
    if not _is_plain(config):
        return
    for report in terminalreporter.stats.get("passed", ()):
        test = report.nodeid.removeprefix("tests/")
        if report.duration > LONG_SECONDS and f"!{test}" not in LINES:
            terminalreporter.line(f"Took {report.duration:.0f} s, with any compiling: {test}")
    terminalreporter.line("The slow tests were left out: --all runs them too.")
