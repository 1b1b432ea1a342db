"""tests/slow.txt stays true as tests come and go."""

import re

import pytest

from tests.support.copies import ROOT, environment, python
from tests.support.slow import LINES, TESTS, is_all_slow, is_slow

NAMES = [
    f"{path.relative_to(TESTS).as_posix()}::{name}"
    for path in TESTS.rglob("test_*.py")
    for name in re.findall(r"^(?:async )?def (test_\w+)", path.read_text("utf-8"), re.MULTILINE)
]


def test_every_line_names_a_test():
    patterns = [line.removeprefix("!").partition("[")[0] for line in LINES]
    assert [p for p in patterns if not any(is_slow(name, [p]) for name in NAMES)] == []


def test_every_package_keeps_some_quick_tests():
    def folders(names):
        return {name.partition("/")[0] for name in names if "/" in name}

    quick = folders(name for name in NAMES if not is_slow(name))
    assert folders(NAMES) - quick == {"examples", "platforms"}


def test_the_last_line_that_fits_decides():
    lines = ["a", "!a/b.py::test_kept", "*[*postgres*", "c.py::test_one[x]"]
    slow = ["a/b.py::test_other", "a/b.py::test_kept[1-postgres]", "c.py::test_one[x]"]
    quick = ["a/b.py::test_kept[1]", "ab/c.py::test_one", "c.py::test_one[y]"]
    assert [name for name in slow + quick if is_slow(name, lines)] == slow
    assert (is_all_slow("a/b.py", lines), is_all_slow("a/c.py", lines)) == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "runs"), [((), False), (("--all",), True), (("tests/test_fuzz.py",), True)]
)
def test_a_slow_test_runs_when_it_is_asked_for(args, runs, monkeypatch):
    monkeypatch.chdir(ROOT)
    listed = python(environment(), "-m", "pytest", "--collect-only", "-q", *args)
    assert ("tests/test_fuzz.py::" in listed) == runs
