"""A table's logic on the server: an append-only log, and what it adds up to. No I/O.

A command passes `permissions`, becomes an entry in `decisions`, and takes effect in `changes`.
`schedule` says what the table owes by itself, and `showing` builds each viewer's state.
"""

from unomesa.server.rooms.archive import finished_rounds, record_of
from unomesa.server.rooms.codes import new_code, read_code
from unomesa.server.rooms.gathering import Entry, Timing
from unomesa.server.rooms.pieces import members
from unomesa.server.rooms.refusals import DamagedLog, Refused
from unomesa.server.rooms.room import Room
from unomesa.server.rooms.rule_sets import describe_rules, rule_choices
from unomesa.server.rooms.schedule import Errand
from unomesa.table import Held

__all__ = [
    "DamagedLog",
    "Entry",
    "Errand",
    "Held",
    "Refused",
    "Room",
    "Timing",
    "describe_rules",
    "finished_rounds",
    "members",
    "new_code",
    "read_code",
    "record_of",
    "rule_choices",
]
