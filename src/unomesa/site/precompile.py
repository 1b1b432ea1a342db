"""Run inside Pyodide when the site is built. Compiling was nearly all of a phone's wait."""

import importlib
import py_compile
import re
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

# What a game has no use for, which pays for the bytecode's greater size.
UNUSED = re.compile(
    r"(email|multiprocessing|xml|xmlrpc|_pyrepl|unittest|http|html|wsgiref|ctypes|dbm|sqlite3|pdb"
    r"|doctest|pydoc|pydoc_data|imaplib|smtplib|ftplib|poplib|mailbox|_pyio|_pydatetime|_pydecimal"
    r"|argparse|optparse|pickletools|plistlib|configparser|tarfile|bdb|trace|profile|pstats)[./]"
)


def compile_within(archive: str, wanted: Callable[[str], bool], optimize: int) -> None:
    """Writes the archive again, with bytecode in place of the sources that are wanted."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(f"{archive}.new", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py") and wanted(name):
                Path("/source").write_bytes(content)
                py_compile.compile("/source", "/code", name, True, optimize, unchecked)
                name, content = f"{name}c", Path("/code").read_bytes()
            elif UNUSED.match(name):
                continue
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    sys.path.insert(0, "/unomesa.zip")
    importlib.import_module("unomesa.site.host")
    files = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    imported = {file.partition(".zip/")[2] for file in files}
    compile_within("/python_stdlib.zip", imported.__contains__, optimize=2)  # with no docstrings
    compile_within("/unomesa.zip", lambda name: True, optimize=0)
