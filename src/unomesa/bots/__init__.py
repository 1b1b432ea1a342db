"""View in, move out. No bot sees more than its seat does."""

from __future__ import annotations

from unomesa.bots.base import Bot
from unomesa.bots.beliefs import sample
from unomesa.bots.ladder import LEVELS, NAMES, create
from unomesa.bots.playing_out import playouts

__all__ = ["LEVELS", "NAMES", "Bot", "create", "playouts", "sample"]
