"""The manual stays true: its examples run, its links lead somewhere, its tables match the code."""

import doctest
import re
from pathlib import Path

import pytest

from unomesa import Rules, records
from unomesa.engine import PRESETS, SWITCHES, Code
from unomesa.lab import arena

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>> " in text])
def test_the_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_first_bot_plays_legally(preset):
    source = {}
    exec(re.search("```python\n(.*?)```", PAGES["docs/bots.md"], re.DOTALL)[1], source)
    result = arena.run([source["Mine"], "easy", "easy"], preset, rounds=30, seed=1).to_dict()
    assert result["results"][0]["wins"] > 0


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target.read_text(encoding="utf-8")), anchor


@pytest.mark.parametrize("page", ["docs/rules.md", "docs/rules.es.md"])
def test_the_rules_pages_give_the_presets_and_a_file_that_reads(page):
    for switch in SWITCHES:
        values = " | ".join(str(getattr(rules, switch)).lower() for rules in PRESETS.values())
        assert re.search(rf"^\| `{switch}` \|[^|]+\| {re.escape(values)} \|$", PAGES[page], re.M)
    sample = re.search("```toml\n(.*?)```", PAGES[page], re.DOTALL)[1]
    assert records.parse_rules(sample.encode()) == Rules(stacking="mixed", jump_in=True, target=200)


def test_every_refusal_is_documented():
    assert [code for code in Code if f"`{code}`" not in PAGES["docs/api.md"]] == []
