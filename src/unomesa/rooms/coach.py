"""What `coaching` offers, as a page asks for it from any host."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from unomesa.coaching import guide, puzzles
from unomesa.coaching.hints import advise
from unomesa.coaching.replays import NotThere
from unomesa.coaching.words import advice_words
from unomesa.engine import IllegalMove, Move
from unomesa.rooms.data import Json
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.room import Room
from unomesa.text import UserError, describe, say


class RecordRefused(CommandRefused):
    """A record that cannot be opened, or that lacks what was asked for."""

    @property
    def status(self) -> int:
        """The HTTP status."""
        return 422 if self.code == "bad_record" else 404

    def message(self, lang: str) -> str:
        """The sentence for the player."""
        assert isinstance(self.cause, UserError)
        return say(lang, f"features.{self.code}", problem=describe(self.cause, lang))


@contextmanager
def opening_record() -> Iterator[None]:
    """Turn a problem with a record into a refusal."""
    try:
        yield
    except UserError as problem:
        code = "no_record" if isinstance(problem, NotThere) else "bad_record"
        raise RecordRefused(code, problem) from None


def hint(room: Room, player: int | None, lang: str) -> Json:
    """A move and the reason for it, from this player's view alone."""
    if player is None:
        raise CommandRefused("bad_token")
    if advice := advise(room.reports.hint_view(player)):
        words = advice_words(advice, room.names, lang, auto_uno=room.reports.says_uno_for(player))
        return {"move": str(advice.move), "text": words}
    return {"move": None, "text": say(lang, "features.hint.wait")}


def lesson(moves: Iterable[str], lang: str, puzzle: Json | None = None) -> Json:
    """What follows these moves in a puzzle, or else in the guided round."""
    try:
        made = [Move.parse(move) for move in moves]
        return {
            "states": puzzles.attempt(puzzle, made, lang) if puzzle else guide.guide(made, lang)
        }
    except IllegalMove as error:
        raise CommandRefused(error.code, error.refusal) from None
    except ValueError as error:
        raise CommandRefused("bad_request", detail=str(error)) from None
