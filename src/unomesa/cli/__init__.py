"""The `uno` command. Each command imports what is heavy only when it runs."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import unomesa
from unomesa import text
from unomesa.cli import arena, db, help, join, owner, play, records, rules, score, serve, site, tune
from unomesa.cli.common import BAD_INPUT, BadInput, explained

app = typer.Typer(
    cls=help.Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    context_settings={"help_option_names": help.FLAGS},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"unomesa {unomesa.__version__}")
        raise typer.Exit


@app.callback()
def _uno(
    version: Annotated[bool, typer.Option("--version", callback=_print_version)] = False,
) -> None:
    """UNO for the whole family. With no command, it starts the server and opens the browser."""


for _command in (
    serve.serve,
    owner.owner,
    play.play,
    join.join,
    rules.rules,
    score.score,
    site.site,
    records.replay,
    records.verify,
    arena.arena,
    tune.tune,
):
    app.command(cls=help.Command)(_command)
app.add_typer(db.app, name="db")


def run(args: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    lang, others = _language_in(args)
    if any(flag in others for flag in help.FLAGS):
        args = others  # any help can be asked for in any language
    if not args or (args[0].startswith("-") and args[0] not in (*help.FLAGS, "--version")):
        args = ["serve", *args]
    try:
        with explained(lang):
            return app(args, prog_name="uno", standalone_mode=False, obj=lang) or 0
    except BadInput as error:
        return _fail(str(error), error.status)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        return _fail(help.mistake(error, lang), BAD_INPUT)


def _language_in(args: Sequence[str]) -> tuple[str, list[str]]:
    """The language, before any command has read its options; and the line without `--lang`."""
    others, tag, words = [], None, iter(args)
    for word in words:
        if word.partition("=")[0] == "--lang":
            tag = word.partition("=")[2] or next(words, None)
        else:
            others.append(word)
    return text.pick_language(tag) or text.default_language(), others


def _fail(message: str, status: int) -> int:
    print(f"uno: {text.printable(message)}", file=sys.stderr)
    return status


def main() -> None:
    """The entry point."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console shows "?", not a traceback
    sys.exit(run(sys.argv[1:]))
