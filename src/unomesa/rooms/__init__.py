"""People at a table: an append-only log, and what it adds up to. No I/O and no clock.

A command passes `permissions`, becomes an entry in `handlers`, and takes effect in `log`.
`schedule` says what the table owes by itself, and `renderer` builds each viewer's state.
"""

from unomesa.rooms.data import Json
from unomesa.rooms.log import Stored
from unomesa.rooms.log.archive import (
    finished_rounds,
    log_of,
    record_line,
    record_of,
    shuffles_of,
    without_round,
)
from unomesa.rooms.log.checkpoints import lacks_history
from unomesa.rooms.play.live_round import Held
from unomesa.rooms.play.pace import Venue
from unomesa.rooms.refusals import CommandRefused, DamagedLog, NewerLog
from unomesa.rooms.room import Room
from unomesa.rooms.rule_sets import describe_rules, rule_choices, ruling
from unomesa.rooms.schedule import BotRequest
from unomesa.rooms.seating.codes import new_code, read_code

__all__ = [
    "BotRequest",
    "CommandRefused",
    "DamagedLog",
    "Held",
    "Json",
    "NewerLog",
    "Room",
    "Stored",
    "Venue",
    "describe_rules",
    "finished_rounds",
    "lacks_history",
    "log_of",
    "new_code",
    "read_code",
    "record_line",
    "record_of",
    "rule_choices",
    "ruling",
    "shuffles_of",
    "without_round",
]
