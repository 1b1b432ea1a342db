"""CONTRIBUTING's new house rule and new card are applied to a copy of the package, and played."""

import re
import subprocess

import pytest

from tests.support.copies import ROOT, copy_package, environment, python

DIFFS = re.findall("```diff\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("changed")
    package = copy_package(folder)
    for diff in DIFFS:
        apply = ["git", "apply", "-p0", "--unidiff-zero"]
        subprocess.run(apply, input=diff.encode(), cwd=package, check=True)
    return environment(folder)


def test_each_is_its_own_file_one_list_and_its_words():
    rule, card = (re.findall(r"^\+\+\+ (?!text/catalogue/)(.*)", diff, re.M) for diff in DIFFS)
    assert rule == ["engine/house_rules/fives_skip.py", "engine/rules.py"]
    assert card == ["engine/editions/gifts.py", "engine/editions/__init__.py"]


def test_they_work_everywhere(changed):
    checks = ROOT / "tests" / "support" / "toy_checks.py"
    assert " passed" in python(changed, "-m", "pytest", "-q", "-p", "no:cacheprovider", checks)


def test_they_change_nothing_for_the_classic_game(changed):
    program = """if True:
        from tests.support.matches import recorded_match
        from unomesa import Rules
        for seed, preset in enumerate(["family", "strict", "official", "party"] * 3):
            _, entries, _ = recorded_match(Rules.preset(preset), "ABCD", seed, most=300)
            print([entry.to_dict() for entry in entries])"""
    assert python(changed, "-c", program) == python(environment(), "-c", program)
