"""The kinds of entry in a table's log, each with what it does.

Entries were checked before they were written, so none is refused. Their names and fields are
stored in databases: they can be added to, but not changed.
"""

from unomesa.rooms.log import bookkeeping, play, presence, results, scoring, seats
from unomesa.rooms.log.entry import LogEntry, Stored

__all__ = ["LogEntry", "Stored", "bookkeeping", "play", "presence", "results", "scoring", "seats"]
