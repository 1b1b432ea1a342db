"""The pages' modules import each other one way. Biome does not follow the imports for types."""

import re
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
