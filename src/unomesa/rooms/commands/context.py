"""What every handler is given, before its command's own fields."""

from __future__ import annotations

import random
from typing import NamedTuple

from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState


class Context(NamedTuple):
    """Who sent it, about whom, and when."""

    room: RoomState
    sender: Member
    about: Member  # the sender, unless the command names a player
    now: float
    arrived: float  # earlier than now, if the command has been held
    chance: random.Random
