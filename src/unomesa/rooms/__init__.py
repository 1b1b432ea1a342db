"""A table's logic on the server: an append-only log, and what it adds up to. No I/O.

A command passes `permissions`, becomes an entry in `decisions`, and takes effect in `changes`.
`schedule` says what the table owes by itself, and `showing` builds each viewer's state.
"""

from unomesa.rooms.archive import finished_rounds, record_of
from unomesa.rooms.codes import new_code, read_code
from unomesa.rooms.gathering import Entry, Timing
from unomesa.rooms.pieces import members
from unomesa.rooms.refusals import DamagedLog, Refused
from unomesa.rooms.room import Room
from unomesa.rooms.rule_sets import describe_rules, rule_choices
from unomesa.rooms.schedule import Errand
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
