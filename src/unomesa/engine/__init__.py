"""The rules of the game: no clock, no I/O, and chance only through `shuffle`."""

from unomesa.engine import events
from unomesa.engine.cards import COLORS, DECK, FACES, Card, Cards, Color, Shuffle
from unomesa.engine.errors import BadRules, Code, IllegalMove, Refusal
from unomesa.engine.events import Event
from unomesa.engine.glance import Glance
from unomesa.engine.match import Match, RoundResult
from unomesa.engine.moves import Move, Verb
from unomesa.engine.round import Round
from unomesa.engine.rules import PRESETS, SWITCHES, Rules
from unomesa.engine.view import View

__all__ = [
    "COLORS",
    "DECK",
    "FACES",
    "PRESETS",
    "SWITCHES",
    "BadRules",
    "Card",
    "Cards",
    "Code",
    "Color",
    "Event",
    "Glance",
    "IllegalMove",
    "Match",
    "Move",
    "Refusal",
    "Round",
    "RoundResult",
    "Rules",
    "Shuffle",
    "Verb",
    "View",
    "events",
]
