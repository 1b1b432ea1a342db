"""A match being played, with an injected clock and no transport. Terminal and server run it."""

from unomesa.table.cues import Cue
from unomesa.table.pace import INSTANT, NATURAL, Pace
from unomesa.table.stand_ins import StandIns
from unomesa.table.table import Held, Table

__all__ = ["INSTANT", "NATURAL", "Cue", "Held", "Pace", "StandIns", "Table"]
