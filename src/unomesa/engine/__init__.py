"""The rules of the game: no clock, no I/O, and chance only through `shuffle`."""

from unomesa.engine import events
from unomesa.engine.cards import COLORS, Card, Cards, Color, Effect, Shuffle, Side
from unomesa.engine.editions import FACES
from unomesa.engine.errors import BadRules
from unomesa.engine.events import Event
from unomesa.engine.match import Match
from unomesa.engine.moves import Move, Verb
from unomesa.engine.refusals import Code, IllegalMove, Refusal
from unomesa.engine.results import RoundResult
from unomesa.engine.round import Round
from unomesa.engine.rules import PRESETS, SWITCHES, Rules
from unomesa.engine.view import View

__all__ = [
    "COLORS",
    "FACES",
    "PRESETS",
    "SWITCHES",
    "BadRules",
    "Card",
    "Cards",
    "Code",
    "Color",
    "Effect",
    "Event",
    "IllegalMove",
    "Match",
    "Move",
    "Refusal",
    "Round",
    "RoundResult",
    "Rules",
    "Shuffle",
    "Side",
    "Verb",
    "View",
    "events",
]
