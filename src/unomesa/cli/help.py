"""`--help` and mistakes in a command line, in the user's language.

The words are in the catalogue: `help.COMMAND`, and `help.COMMAND.PARAMETER` or else
`help.option.PARAMETER`. The context's `obj` is the language.
"""

from __future__ import annotations

import re
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from unomesa import bots, text
from unomesa.engine import PRESETS

FLAGS = ("-h", "--help")

_NOTES = re.compile(r"(?<=\[)env var|(?<=[\[ ])(default(?=:)|required(?=\]))")  # Typer's own


class _Translated:
    def format_help(self, ctx: Any, formatter: Any) -> None:
        lang, command, name = ctx.obj, ctx.command, ctx.command_path.split()[1:]
        usage = " ".join(command.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, usage, prefix=f"{_say(lang, 'usage')}: ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_say(lang, *name or ["uno"]))
        sections: dict[str, list[tuple[str, str]]] = {"argument": [], "option": [], "command": []}
        for parameter in command.get_params(ctx):
            own = ".".join([*(name or ["uno"]), parameter.name])
            words = _say(lang, own if text.has(f"help.{own}") else f"option.{parameter.name}")
            parameter.help = None
            shown, notes = parameter.get_help_record(ctx)
            notes = _NOTES.sub(lambda note: _say(lang, "note", note[0].split()[0]), notes)
            sections[parameter.param_type_name].append((shown, f"{words}  {notes}".strip()))
        for below in getattr(command, "commands", ()):
            sections["command"].append((below, _say(lang, *name, below)))
        for kind, rows in sections.items():
            if rows:
                with formatter.section(_say(lang, "heading", kind)):
                    formatter.write_dl(rows)


class Command(_Translated, TyperCommand):
    """A command whose help is translated."""


class Group(_Translated, TyperGroup):
    """A group whose help is translated."""


def _say(lang: str, *key: str) -> str:
    lists = {"presets": ", ".join(PRESETS), "levels": ", ".join(bots.LEVELS)}
    return text.say(lang, ".".join(["help", *key]), **lists)


def mistake(error: typer.TyperException, lang: str) -> str:
    """What is wrong with a command line. Typer says it well, but only in English."""
    if lang.startswith("en"):
        return error.format_message()
    command = getattr(getattr(error, "ctx", None), "command_path", "uno")
    if parameter := getattr(error, "param", None):
        name = parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar
        return text.say(lang, "help.mistake.value", what=name, command=command)
    if name := getattr(error, "option_name", None):
        return text.say(lang, "help.mistake.option", what=name, command=command)
    return text.say(lang, "help.mistake", command=command)
