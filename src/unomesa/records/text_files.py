"""The limits and leniencies that every file of ours is read with."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from unomesa.engine.errors import quoted
from unomesa.records.errors import BadFile
from unomesa.text import system_cause

KB = 1024
MB = KB * KB
MAX_DEPTH = 8

_STRINGS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's bytes, reading no further than one past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (FileNotFoundError, ValueError):
        raise BadFile("no_file") from None
    except OSError as error:
        if isinstance(error, IsADirectoryError | PermissionError) and path.is_dir():
            raise BadFile("is_folder") from None
        raise BadFile("unreadable", cause=system_cause(error)) from None


def check_size(size: int, limit: int) -> None:
    """Refuse what is over the limit."""
    if size > limit:
        raise BadFile(
            "too_large", limit=f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        )


def check_depth(text: str, limit: int = MAX_DEPTH) -> None:
    """Refuse deep nesting before a recursive parser meets it."""
    if text.count("[") + text.count("{") <= limit:
        return
    depth = 0
    for bracket in re.findall(r"[][{}]", _STRINGS.sub("", text)):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > limit:
            raise BadFile("too_deep", limit=limit)


def folded_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in any letter case. One that is set twice is ambiguous, and refused."""
    folded: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower().replace("-", "_")
        if name in folded:
            raise BadFile("set_twice", key=quoted(name))
        folded[name] = value
    return folded
