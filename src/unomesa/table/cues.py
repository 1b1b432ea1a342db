"""A bot's or a stand-in's moment to act."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from unomesa import bots

CueKind = Literal["call", "jump_in", "turn"]  # a call is "Uno" or a catch


@dataclass(frozen=True, slots=True)
class Cue:
    """It answers one named moment, and is void once anything else has happened."""

    at: float
    seat: int
    kind: CueKind
    moment: tuple[int, int]  # the round, and the moves made in it
    level: str
    seed: int
    stand_in: bool = False

    def bot(self) -> bots.Bot:
        """The bot that decides. It is the same on any machine, and after any restart."""
        return bots.create(self.level, self.seed)
