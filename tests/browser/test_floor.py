"""The checks that hold the pages to old browsers, and to their layers, can fail."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONFIGS = ["package.json", "biome.json", "tsconfig.json", "eslint.config.js", "stylelint.config.js"]
WEB = "src/unomesa/web"

# The tool; then each file, a line to add to it, and what the tool must say.
OFFENCES = {
    f"eslint {WEB}": [
        ("art/card.js", "structuredClone({});", "structuredClone is not supported in Chrome 94"),
        ("art/logo.js", "class Late { static {} }", "Static blocks"),
        ("art/icons.js", "/(?<=a)b/.test('');", "Lookbehind"),
        ("art/avatar.js", "/a/v.test('');", "Invalid regular expression flag"),
        ("start.js", "const modern = 1;", "'const' is reserved"),
    ],
    f"biome lint {WEB}": [
        ("ui/taps.js", 'import "../pages/home/home.js";', "noRestrictedImports"),
        ("pages/menu/menu.js", 'import "../lobby/lobby.js";', "noImportCycles"),
    ],
    "tsc": [
        ("art/card.js", "[1].findLast(Boolean);", "findLast"),
        ("art/logo.js", "document.body.checkVisibility();", "checkVisibility"),
    ],
    f"stylelint {WEB}/theme.css": [
        ("theme.css", "a { rotate: 1deg; }", "properties.rotate"),
        ("theme.css", "a:has(b) { top: 0; }", "selectors.has"),
        ("theme.css", "a { height: 1dvh; }", "dvh"),
        ("theme.css", "a { color: color-mix(in srgb, red, blue); }", "color-mix"),
    ],
}


@pytest.mark.parametrize("command", OFFENCES, ids=lambda command: command.split()[0])
def test_an_offending_line_fails_the_check(command, tmp_path):
    tool, *arguments = command.split()
    program = ROOT / "node_modules" / ".bin" / tool
    if not program.exists():
        pytest.skip(f"no {tool}: run `npm ci`")
    shutil.copytree(ROOT / WEB, tmp_path / WEB)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    for name in CONFIGS:
        shutil.copy(ROOT / name, tmp_path)
    for name, line, _ in OFFENCES[command]:
        with (tmp_path / WEB / name).open("a") as file:
            print(line, file=file)
    done = subprocess.run(
        [program, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    said = done.stdout + done.stderr
    assert done.returncode
    assert [words for _, _, words in OFFENCES[command] if words not in said] == [], said
