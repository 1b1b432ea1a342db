"""What the commands share: the language, the rules option, and failing in one line."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from unomesa import records, text
from unomesa.engine import PRESETS, BadRules, Rules
from unomesa.engine.errors import quoted

CHECK_FAILED = 1
BAD_INPUT = 2

LangOption = Annotated[str | None, typer.Option("--lang", metavar="|".join(text.LANGUAGES))]
RulesOption = Annotated[str, typer.Option("--rules", metavar="NAME|FILE")]


class BadInput(Exception):
    """Ends the command with its message as one line on standard error."""

    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


def language(tag: str | None) -> str:
    """The language that `--lang` named, or the locale's."""
    if tag is None:
        return text.default_language()
    if lang := text.pick_language(tag):
        return lang
    raise text.UserError("unknown_language", name=quoted(tag), known=", ".join(text.LANGUAGES))


@contextmanager
def explained(lang: str, status: int = BAD_INPUT) -> Iterator[None]:
    """Turn a UserError or BadRules inside the block into BadInput, in this language."""
    try:
        yield
    except (text.UserError, BadRules) as problem:
        raise BadInput(text.describe(problem, lang), status) from None


def load_rules(name_or_file: str) -> Rules:
    """A preset by name, or else a rules file. Raises a UserError or BadRules."""
    name = name_or_file.strip().lower()
    looks_like_a_file = os.path.lexists(name_or_file) or any(mark in name for mark in "./\\")
    if name in PRESETS or not looks_like_a_file:
        return Rules.preset(name)
    return records.read_rules(Path(os.path.expanduser(name_or_file)))  # noqa: PTH111 (never raises)


def need_extra(extra: str, module: str) -> None:
    """Raise a UserError that says what to install, unless the extra's module is there."""
    if find_spec(module) is None:
        raise text.UserError("needs_extra", extra=extra)


def data_folder() -> Path:
    """Where this user's saved matches and tables live: UNOMESA_DATA, or the system's place."""
    if folder := os.environ.get("UNOMESA_DATA"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("unomesa", appauthor=False)
