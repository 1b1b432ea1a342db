"""An operator's work on stored tables. It is safe while nodes are serving them."""

from __future__ import annotations

from typing import Any

from unomesa.rooms import CommandRefused, DamagedLog, NewerLog, Room, Venue, read_code
from unomesa.server.runtime.journal import rows_of
from unomesa.server.runtime.logs import rebuild, replay_whole
from unomesa.server.store import Conflict, Damaged, Store


def load(store: Store, code: str) -> Room:
    """A table as it stands. Raises CommandRefused, Damaged, DamagedLog or NewerLog."""
    return rebuild(store, code, Venue())


def damage_in(store: Store, code: str) -> str | None:
    """Replays a table's whole log, and notes in the store whether it is damaged."""
    try:
        load(store, code)
        replay_whole(store, code, Venue())
    except (Damaged, DamagedLog) as error:
        store.mark(code, str(error))
        return str(error)
    except (CommandRefused, NewerLog):
        return None  # it expired meanwhile, or only a newer version can judge it
    store.mark(code, None)
    return None


def rescue(store: Store, typed_code: str, now: float) -> dict[str, Any]:
    """A seat code for a table's host, appended as another node would append it."""
    store.migrate()
    while True:
        room = load(store, read_code(typed_code) or "")
        seat_code = room.entrance.rescue(now)
        try:
            store.append(rows_of(room.code, room.take_entries()))
        except Conflict:
            continue
        return dict(seat_code)
