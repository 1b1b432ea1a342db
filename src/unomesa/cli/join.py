"""`uno join`."""

from __future__ import annotations

from typing import Annotated

import typer

from unomesa.cli.common import BadInput, LangOption, data_folder, explained, language
from unomesa.cli.play import INTERRUPTED, PlainOption


def join(
    link: Annotated[str, typer.Argument(metavar="LINK")],
    name: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    seat_code: Annotated[str | None, typer.Option(metavar="DIGITS")] = None,
    watch: Annotated[bool, typer.Option("--watch")] = False,
    lang: LangOption = None,
    plain: PlainOption = False,
) -> None:
    """Take a seat at a server's table, beside the browsers."""
    from unomesa.terminal import front_ends
    from unomesa.terminal.client import Client
    from unomesa.terminal.joining import Joiner, read_link
    from unomesa.terminal.lines.console import standard_console
    from unomesa.terminal.lines.loops import play_live
    from unomesa.terminal.scene import GameOver
    from unomesa.terminal.sentences import Sentences
    from unomesa.terminal.tickets import Tickets

    say = Sentences(language(lang))
    try:
        with explained(say.lang), standard_console() as console:
            joiner = Joiner(
                read_link(link, seat_code), Tickets(data_folder() / "seats"), say, console
            )
            with joiner.enter(name, watch=watch) as wire:
                game = Client(wire, say)
                if plain or not front_ends.can_draw_a_table():
                    play_live(game, say, console)
                else:
                    front_ends.run_table(game, say, data_folder())
                if game.scene().mine and game.scene().status != "finished":
                    console.tell(say("join.come_back", link=wire.link))
    except GameOver as ending:
        if ending.failed:
            raise BadInput(str(ending)) from None
        print(ending)
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
