"""The `uno` command. Each command imports what is heavy only when it runs."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import unomesa
from unomesa import text
from unomesa.cli import arena, db, join, play, records, rules, serve, tune
from unomesa.cli.common import BAD_INPUT, BadInput, explained

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"unomesa {unomesa.__version__}")
        raise typer.Exit


@app.callback()
def _uno(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """UNO for the whole family. With no command, it starts the server and opens the browser."""


for _command in (
    serve.serve,
    play.play,
    join.join,
    rules.rules,
    records.replay,
    records.verify,
    arena.arena,
    tune.tune,
):
    app.command()(_command)
app.add_typer(db.app, name="db")


def run(args: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args = ["serve", *args]
    try:
        with explained(text.default_language()):
            return app(args, prog_name="uno", standalone_mode=False) or 0
    except BadInput as error:
        return _fail(str(error), error.status)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        return _fail(error.format_message(), BAD_INPUT)


def _fail(message: str, status: int) -> int:
    print(f"uno: {text.printable(message)}", file=sys.stderr)
    return status


def main() -> None:
    """The entry point."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console shows "?", not a traceback
    sys.exit(run(sys.argv[1:]))
