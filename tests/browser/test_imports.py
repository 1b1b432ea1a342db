"""The pages' modules import each other one way. Biome does not follow the imports for types."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import unomesa

WEB = Path(unomesa.__file__).parent / "web"
IMPORTED = re.compile(r"""(?:from |import\(?\s?)"(\.[^"]+\.js)\"""")


def test_no_module_imports_itself_by_any_path_types_included():
    imports = {
        path: {(path.parent / name).resolve() for name in IMPORTED.findall(path.read_text("utf-8"))}
        for path in WEB.resolve().rglob("*.js")
    }
    assert WEB.resolve() / "session/wire.js" in imports[WEB.resolve() / "session/cover.js"]
    TopologicalSorter(imports).prepare()  # raises CycleError, naming the modules


def test_no_two_animations_share_a_name():
    styles = "".join(path.read_text("utf-8") for path in WEB.rglob("*.css"))
    names = Counter(re.findall(r"^@keyframes ([\w-]+)", styles, re.MULTILINE))
    assert [name for name, times in names.items() if times > 1] == []
