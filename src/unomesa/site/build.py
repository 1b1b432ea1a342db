"""The site as plain files, every address in them relative."""

from __future__ import annotations

import hashlib
import io
import json
import zipfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from unomesa import text
from unomesa.protocol.page import WEB, contents, filled, page_areas
from unomesa.rooms import rule_choices
from unomesa.site import meeting, pyodide

PACKAGES = (
    *("engine", "text", "records", "policy", "kernel", "bots", "coaching"),
    *("rooms", "hosting", "site"),
)
LISTING = "files.json"

_HEAD = b"""<meta name="host" content="device">
    <link rel="manifest" href="static/site/site.webmanifest">
    <link rel="apple-touch-icon" href="static/site/icon.png">
    <link rel="stylesheet" href="static/site/site.css">
    <title>"""


def build(folder: Path, relays: Sequence[str] = (), ice: Sequence[str] = ()) -> int:
    """Writes it, in place of any earlier one there. Returns how many bytes that is."""
    listing = folder / LISTING
    if not listing.is_file() and any(folder.glob("[!.]*")):
        raise text.UserError("folder_not_empty", folder=str(folder))
    files = site_files(meeting.metas(relays, ice))
    earlier = json.loads(listing.read_bytes()) if listing.is_file() else {}
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in earlier:
            path.unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def site_files(metas: bytes) -> dict[str, bytes]:
    """Each by its path."""
    files = {
        f"static/{path.relative_to(WEB).as_posix()}": contents(path)
        for path in sorted(WEB.rglob("*"))
        if path.is_file() and path.suffix != ".ts"
    }
    index = filled(files.pop("static/index.html"), "./")
    files["index.html"] = index.replace(b"<title>", metas + _HEAD)
    for lang in text.LANGUAGES:
        choices = rule_choices(lang)
        choices["bots"].remove("expert")  # its search is compiled, which a browser cannot run
        files[f"api/rules/{lang}"] = _json(choices)
        for area in sorted(page_areas()):
            files[f"api/text/{lang}/{area}"] = _json(text.catalogue(lang, (area,)))
    files |= {f"python/{name}": content for name, content in pyodide.files(_python()).items()}
    offline = files.pop("static/site/offline.js")
    version = hashlib.sha256(b"".join([offline, *files.values()])).hexdigest()[:16]
    files[LISTING] = _json({name: len(content) for name, content in files.items()})
    # A service worker reaches only its own folder, and is updated when its bytes change.
    files["offline.js"] = offline.replace(b"{version}", version.encode())
    return files


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _python() -> bytes:
    """Our packages that need no server, and the one library that reads a record's bytes."""
    root, packed = WEB.parent, io.BytesIO()
    ours = [path for package in PACKAGES for path in (root / package).rglob("*")]
    sources = {
        path.relative_to(root.parent).as_posix(): path
        for path in (root / "__init__.py", *ours)
        if path.is_file() and "__pycache__" not in path.parts
    }
    for file in distribution("charset-normalizer").files or ():
        if file.suffix == ".py" or "LICENSE" in file.name:
            sources[file.as_posix()] = Path(file.locate())
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(sources.items()):
            # With no date, the same sources make the same bytes, and so the same version.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()
