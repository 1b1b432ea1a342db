"""`uno play`."""

from __future__ import annotations

import os
import shlex
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unomesa import text
from unomesa.cli.common import BadInput, LangOption, data_folder, explained, language, load_rules

if TYPE_CHECKING:
    from unomesa.terminal.clock import Clock
    from unomesa.terminal.saved_match import SavedMatch
    from unomesa.terminal.saves import Saves
    from unomesa.terminal.sentences import Sentences

DEFAULT_SEATS = "me,normal,normal,normal"
INTERRUPTED = 130

PlainOption = Annotated[bool, typer.Option("--plain")]


def play(
    file: Annotated[str | None, typer.Argument(metavar="FILE")] = None,
    seats: Annotated[str | None, typer.Option(metavar="LIST")] = None,
    rules: Annotated[str | None, typer.Option(metavar="NAME|FILE")] = None,
    head_start: Annotated[list[str] | None, typer.Option(metavar="NAME=N")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N")] = None,
    lang: LangOption = None,
    plain: PlainOption = False,
    save: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    resume: Annotated[bool, typer.Option("--resume")] = False,
) -> None:
    """Play a match in the terminal."""
    from unomesa.records import Header
    from unomesa.terminal.clock import Clock
    from unomesa.terminal.front_ends import can_draw_a_table
    from unomesa.terminal.lineup import read_head_starts, read_seats
    from unomesa.terminal.saved_match import SavedMatch
    from unomesa.terminal.sentences import Sentences

    path = (user_path(file or save) or saved_matches().unfinished()) if resume else None
    if path and lang is None:
        lang = saved_matches().language_of(path)
    say, plain = Sentences(language(lang)), plain or not can_draw_a_table()
    clock, saves = Clock() if plain else Clock(time.monotonic), saved_matches(say.lang)
    with explained(say.lang):
        if resume:
            if seats is not None or rules is not None or head_start or (file and save):
                raise text.UserError("terminal_resume_alone")
            if path is None:
                raise text.UserError("terminal_nothing_to_resume")
            saved = SavedMatch.resume(path, clock(), saves, seed)
        elif file is not None:
            raise text.UserError("terminal_file_needs_resume", path=file)
        else:
            players = read_seats(DEFAULT_SEATS if seats is None else seats, say)
            header = Header(load_rules("family" if rules is None else rules), players)
            header.rules.check_deal(len(players))
            fewer = read_head_starts(head_start or (), players)
            saved = SavedMatch.start(header, saves, seed, user_path(save), fewer)
    _run(saved, clock, say, plain=plain, repeatable=seed is not None)


def saved_matches(lang: str | None = None) -> Saves:
    """The matches in the user's data folder."""
    from unomesa.terminal.saves import Saves

    return Saves(data_folder() / "matches", lang)


def user_path(typed: str | None) -> Path | None:
    """A path as typed, with `~` expanded also where the shell has not."""
    return None if typed is None else Path(os.path.expanduser(typed))  # noqa: PTH111 (never raises)


def _run(saved: SavedMatch, clock: Clock, say: Sentences, *, plain: bool, repeatable: bool) -> None:
    from unomesa.terminal import front_ends
    from unomesa.terminal.client import Client
    from unomesa.terminal.host import RoomHost
    from unomesa.terminal.lines.console import standard_console
    from unomesa.terminal.lines.loops import play_here

    try:
        if plain:
            with explained(say.lang), standard_console() as console:
                play_here(Client(RoomHost(saved, clock, say), say), say, console)
        else:
            with front_ends.thinking_aside(repeatable=repeatable) as think:
                host = RoomHost(saved, clock, say, think)
                front_ends.run_table(Client(host, say), say, data_folder())
    except KeyboardInterrupt:
        _part(saved, say)
        raise typer.Exit(INTERRUPTED) from None
    _part(saved, say)


def _part(saved: SavedMatch, say: Sentences) -> None:
    """Say where the match is. It goes to standard error, so that a seed repeats the output."""
    from unomesa.terminal.lines.console import Console

    if saved.failure:
        saved.save()
    if saved.failure:
        raise BadInput(text.describe(saved.failure, say.lang))
    if saved.file and sys.stderr:
        path, over = text.printable(str(saved.file.path)), saved.room().status == "finished"
        typed = f'"{path}"' if os.name == "nt" else shlex.quote(path)
        Console(None, sys.stderr).tell(say("save.finished" if over else "save.saved", path=typed))
