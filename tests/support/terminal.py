"""Local games for the terminal's tests: from a seed, or from a position written as text."""

import io
from unittest import mock

from unomesa.engine import Round, Rules
from unomesa.records import Header, Step, read_record
from unomesa.terminal.client import Client
from unomesa.terminal.clock import Clock
from unomesa.terminal.host import RoomHost
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.loops import play_here
from unomesa.terminal.lineup import read_seats
from unomesa.terminal.saved_match import SavedMatch
from unomesa.terminal.saves import Saves
from unomesa.terminal.sentences import Sentences

PILE = "Y1 Y2 Y3 Y4 Y5 Y6 Y8 Y9 Y1 Y2 Y3 Y4"


class Watch:
    """A time source that a test moves by hand."""

    now = 0.0

    def __call__(self):
        return self.now


def local_game(folder, seats="me,normal", *, lang="en", seed=1, watch=None, position=None, **rules):
    """`position` is `hands=[...], top=...` and any other key of a position, with cards as text."""
    say, in_force = Sentences(lang), Rules.from_dict(rules)
    clock = Clock(watch) if watch else Clock()
    saved = SavedMatch.start(Header(in_force, read_seats(seats, say)), Saves(folder), seed)
    if position:
        position = dict(position)
        position["hands"] = [hand.split() for hand in position["hands"]]
        position["discards"] = [position.pop("top")]
        position["draw_pile"] = position.pop("pile", PILE).split()
        staged = Round.from_position(in_force, position)
        with mock.patch.object(Round, "deal", return_value=staged):
            return Client(RoomHost(saved, clock, say), say, clock)
    return Client(RoomHost(saved, clock, say), say, clock)


def converse(game, *lines, lang="en", interactive=True):
    """Type these lines in the line mode, and return all that it wrote."""
    typed, written = io.BytesIO("".join(f"{line}\n" for line in lines).encode()), io.StringIO()
    play_here(game, Sentences(lang), Console(typed, written, interactive=interactive))
    return written.getvalue()


def moves(game):
    """The moves saved so far, as `0 play R7`."""
    steps = (e for e in read_record(game.host.saved.file.path).entries if isinstance(e, Step))
    return [f"{step.seat} {step.move}" for step in steps]
