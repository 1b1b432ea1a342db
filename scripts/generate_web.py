"""Writes the browser's generated files: the vendored libraries, and the wire's types.

Run it after `npm ci`, whenever the protocol or a vendored library's version changes.
"""

import json
import re
import subprocess
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from unomesa.server.startup.app import create_app

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "src" / "unomesa" / "web"
MODULES = ROOT / "node_modules"
# Our name for each module: its package, its file there, and what gives its types.
VENDORED = {
    "preact": ("preact", "dist/preact.mjs", '* from "preact"'),
    "hooks": ("preact", "hooks/dist/hooks.mjs", '* from "preact/hooks"'),
    "htm": ("htm", "dist/htm.module.js", '{ default } from "htm"'),
}
# These come as several modules, or with more than we use. Each has the names that we take, and the
# packages that end up in it.
BUNDLED = {
    "trystero": ("joinRoom, getRelaySockets", ["trystero", "@noble/secp256k1"]),
    "uqr": ("renderSVG", ["uqr"]),
}


def bundled() -> dict[str, str]:
    """Each as one file, which only the static site loads."""
    files = {}
    for name, (names, packages) in BUNDLED.items():
        entry = f'export {{ {names} }} from "{name}";\n'
        command = [str(MODULES / ".bin" / "esbuild"), "--bundle", "--minify", "--format=esm"]
        code = subprocess.check_output(command, input=entry, encoding="utf-8", cwd=ROOT)
        version = json.loads((MODULES / name / "package.json").read_bytes())["version"]
        licences = ((MODULES / package / "LICENSE").read_text("utf-8") for package in packages)
        files[f"vendor/{name}.js"] = f"// {name} {version}; see {name}.LICENSE\n{code}"
        files[f"vendor/{name}.d.ts"] = entry
        files[f"vendor/{name}.LICENSE"] = "\n".join(licences)
    return files


def vendored() -> dict[str, str]:
    """Each library as published, less its source map and with its bare import made relative."""
    files = {}
    for name, (package, path, types) in VENDORED.items():
        folder = MODULES / package
        version = json.loads((folder / "package.json").read_bytes())["version"]
        code = re.sub(r"//# sourceMappingURL=.*\n?", "", (folder / path).read_text("utf-8"))
        code = code.replace('from"preact"', 'from"./preact.js"')
        files[f"vendor/{name}.js"] = f"// {package} {version}; see {package}.LICENSE\n{code}"
        files[f"vendor/{name}.d.ts"] = f"export {types};\n"
        files[f"vendor/{package}.LICENSE"] = (folder / "LICENSE").read_text("utf-8")
    return files


def wire_types() -> str:
    """A type for each of the OpenAPI document's schemas."""
    schemas = create_app(Mock()).openapi()["components"]["schemas"]  # no route is run
    for schema in schemas.values():
        schema.pop("description", None)
        for field in schema.get("properties", {}).values():
            field.pop("title", None)  # or each would become a type of its own
            field.pop("maxItems", None)
    names = [{"$ref": f"#/components/schemas/{name}"} for name in sorted(schemas)]
    root: dict[str, Any] = {"title": "Wire", "anyOf": names, "components": {"schemas": schemas}}
    banner = "// Generated from /openapi.json by scripts/generate_web.py. Do not edit."
    options = ["--no-additionalProperties", "--no-unknownAny", f"--bannerComment={banner}"]
    command = [str(MODULES / ".bin" / "json2ts"), *options]
    return subprocess.check_output(command, input=json.dumps(root), text=True, cwd=ROOT)


def generated() -> dict[str, str]:
    """The text of every generated file, by its path under web/."""
    return vendored() | bundled() | {"session/wire.d.ts": wire_types()}


if __name__ == "__main__":
    for path, text in generated().items():
        (WEB / path).write_text(text, "utf-8", newline="\n")
