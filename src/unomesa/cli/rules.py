"""`uno rules`."""

from __future__ import annotations

import json
import shutil
import textwrap
from typing import Annotated

import typer

from unomesa import records, text
from unomesa.cli.common import LangOption, explained, language, load_rules


def rules(
    which: Annotated[str, typer.Argument(metavar="[NAME|FILE]")] = "family",
    as_json: Annotated[bool, typer.Option("--json")] = False,
    as_toml: Annotated[bool, typer.Option("--toml")] = False,
    lang: LangOption = None,
) -> None:
    """Explain a rule set, and how it differs from the box."""
    lang = language(lang)
    with explained(lang):
        chosen = load_rules(which)
    if as_json:
        print(json.dumps(chosen.to_dict(), indent=2))
    elif as_toml:
        print(records.write_rules(chosen), end="")
    else:
        _print_page(text.rules_page(chosen, lang), lang)


def _print_page(page: text.RulesPage, lang: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, 100), 30)

    def paragraph(words: str, first: str) -> None:
        print(textwrap.fill(words, width, initial_indent=first, subsequent_indent=" " * len(first)))

    paragraph(f"{page['title']}. {page['summary']}", "")
    for section in page["sections"]:
        print(f"\n{section['title']}")
        paragraph(section["text"], "  ")
        for ruling in section["rulings"]:
            paragraph(ruling["text"], "  - ")
            if ruling["box"]:
                paragraph(f"({text.say(lang, 'rules.in_box', text=ruling['box'])})", "    ")
