"""`uno db`: looking after the server's database."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unomesa import text
from unomesa.cli.common import CHECK_FAILED, BadInput, LangOption, language
from unomesa.cli.help import Command, Group
from unomesa.cli.serve import DbOption, database, opened

if TYPE_CHECKING:
    from unomesa.server.store import Store

app = typer.Typer(cls=Group)


def _report_copy(copied: tuple[int, list[str]], target: str, lang: str) -> None:
    print(text.say(lang, "serve.copied", count=copied[0], db=text.printable(target)))
    if copied[1]:
        raise BadInput(text.say(lang, "serve.not_copied", codes=" ".join(copied[1])), CHECK_FAILED)


def _copy(source: Store, target: str, lang: str) -> None:
    from unomesa.server.store.copying import copy

    with opened(target, lang, create=True) as destination:
        _report_copy(copy(source, destination), destination.name, lang)


@app.command(cls=Command)
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """Copy every table into one file. The server can go on running."""
    from unomesa.server.store.copying import back_up

    with opened(db, lang := language(lang)) as source:
        _report_copy(back_up(source, file), str(file), lang)


@app.command(cls=Command)
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """Copy a backup into a new or empty database."""
    with opened(file, lang := language(lang)) as source:
        _copy(source, database(db), lang)


@app.command(cls=Command)
def move(
    target: Annotated[str, typer.Argument(metavar="TARGET")],
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """Copy every table to another database, as from SQLite to PostgreSQL."""
    from unomesa.server.startup.launch import is_served

    with opened(db, lang := language(lang)) as source:
        if is_served(source):
            raise text.UserError("db_in_use", db=source.name)
        _copy(source, target, lang)


@app.command(cls=Command)
def tables(
    last: Annotated[int, typer.Option(min=1, metavar="N")] = 20,
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """List the tables that changed most recently, with who sits at each."""
    from unomesa.rooms import DamagedLog, NewerLog
    from unomesa.server.features import admin
    from unomesa.server.store import Damaged

    with opened(db, lang := language(lang)) as store:
        changes = sorted(store.last_changes().items(), key=lambda change: -change[1])
        for code, at in changes[:last]:
            try:
                about = ", ".join(admin.load(store, code).names)
            except (Damaged, DamagedLog) as error:
                about = text.say(lang, "serve.damaged", reason=error)
            except NewerLog:
                about = text.say(lang, "server.refused.table_newer")
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(at))
            print(f"{code}  {when}  {text.printable(about)}")
        if not changes:
            print(text.say(lang, "serve.no_tables"))


@app.command(cls=Command)
def check(db: DbOption = None, lang: LangOption = None) -> None:
    """Replay every table's log, and name those that are damaged."""
    from unomesa.server.features import admin

    with opened(db, lang := language(lang)) as store:
        codes, damaged = store.codes(), 0
        for code in codes:
            if reason := admin.damage_in(store, code):
                damaged += 1
                print(code, text.printable(text.say(lang, "serve.damaged", reason=reason)))
    print(text.say(lang, "serve.checked", count=len(codes), damaged=damaged))
    if damaged:
        raise typer.Exit(CHECK_FAILED)


@app.command(cls=Command)
def recover(
    code: Annotated[str, typer.Argument(metavar="CODE")],
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """Get a single-use code that gives a table's host their seat back."""
    from unomesa.rooms import CommandRefused, DamagedLog, NewerLog
    from unomesa.server.features import admin
    from unomesa.server.startup import launch
    from unomesa.server.store import Damaged

    with opened(db, lang := language(lang)) as store:
        try:
            rescue = admin.rescue(store, code, time.time())
        except CommandRefused as refused:
            raise BadInput(refused.message(lang)) from None
        except (Damaged, DamagedLog):
            raise BadInput(text.say(lang, "server.refused.table_damaged")) from None
        except NewerLog:
            raise BadInput(text.say(lang, "server.refused.table_newer")) from None
        link = launch.last_url(store) + rescue["path"]
    print(text.say(lang, "serve.rescue", seat_code=rescue["seat_code"]))
    print(" ", link)
    launch.print_qr(link)
