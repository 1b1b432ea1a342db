"""`uno site`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from unomesa import text
from unomesa.cli.common import LangOption, explained, language


def site(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    relay: Annotated[list[str] | None, typer.Option(metavar="URL")] = None,
    ice: Annotated[list[str] | None, typer.Option(metavar="URL")] = None,
    lang: LangOption = None,
) -> None:
    """Write the game as files that need no server."""
    from unomesa.site.build import build

    lang = language(lang)
    with explained(lang):
        try:
            size = build(folder, relay or (), ice or ())
        except OSError as error:
            raise text.UserError("save_failed", cause=text.system_cause(error)) from None
    print(text.say(lang, "site.written", folder=str(folder), megabytes=round(size / 1e6)))
