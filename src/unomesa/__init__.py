"""UNO for families, and a rules library for bot authors. docs/api.md is the reference."""

from unomesa import bots
from unomesa.engine import (
    Card,
    Color,
    IllegalMove,
    Match,
    Move,
    Round,
    Rules,
    Verb,
    View,
    events,
)

__version__ = "1.0.0"

__all__ = [
    "Card",
    "Color",
    "IllegalMove",
    "Match",
    "Move",
    "Round",
    "Rules",
    "Verb",
    "View",
    "bots",
    "events",
]
