"""A Python client for a table server. docs/protocol.md shows it in use."""

from unomesa.protocol.connection import Connection
from unomesa.protocol.errors import Close, Closed, Refused, Unreachable
from unomesa.protocol.links import Link
from unomesa.protocol.seat import Seat
from unomesa.protocol.state import State, events_of, view_of

__all__ = [
    "Close",
    "Closed",
    "Connection",
    "Link",
    "Refused",
    "Seat",
    "State",
    "Unreachable",
    "events_of",
    "view_of",
]
