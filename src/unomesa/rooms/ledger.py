"""A room's state, and the one way to change it: by applying an entry of its log."""

from __future__ import annotations

import random

from unomesa.rooms.log import LogEntry, Stored, bookkeeping, checkpoints
from unomesa.rooms.refusals import reading_log
from unomesa.rooms.rendering.renderer import Renderer
from unomesa.rooms.state import RoomState

CHECKPOINT_EVERY = 200  # entries other than moves


class Ledger:
    """New entries wait here until they are taken to be stored."""

    __slots__ = ("_unsaved", "chance", "renderer", "state")

    def __init__(self, state: RoomState, chance: random.Random) -> None:
        self.state, self.chance, self.renderer = state, chance, Renderer(state)
        self._unsaved: list[Stored] = []

    def follow(self, stored: Stored) -> None:
        """Do what a stored entry says. After DamagedLog or NewerLog, drop this room."""
        with reading_log(f"entry {self.state.seq + 1} is missing or wrong"):
            if stored["seq"] != self.state.seq + 1:
                raise LookupError
            self._apply(LogEntry.from_stored(stored), stored["at"])

    def take_entries(self) -> list[Stored]:
        """The entries written since the last call, to be stored together."""
        entries, self._unsaved = self._unsaved, []
        return entries

    def write(self, entry: LogEntry, now: float) -> None:
        """Do what a new entry says, and queue it."""
        self._append(entry, now)
        self.write_bookkeeping()

    def write_bookkeeping(self, *, checkpoint: bool = False) -> None:
        """Write the bookkeeping that is owed."""
        state = self.state
        for match in list(state.unfiled.values()):
            self._append(bookkeeping.Filed(**match), state.at)
        if state.title and not state.marked_kept:
            self._append(bookkeeping.Kept(), state.at)
        # A checkpoint holds the round's moves or the pad's rounds, so more of them wait longer.
        held = len(state.live.steps if state.live else state.pad.sheets if state.pad else ())
        if checkpoint or state.since_checkpoint >= CHECKPOINT_EVERY + held:
            self._append(
                bookkeeping.Checkpointed(checkpoints.write(state, with_round=True)), state.at
            )

    def _append(self, entry: LogEntry, now: float) -> None:
        self._apply(entry, now)
        self._unsaved.append(entry.stored(self.state.seq, now))

    def _apply(self, entry: LogEntry, at: float) -> None:
        self.state.seq, self.state.at = self.state.seq + 1, at
        entry.apply(self.state)
        self.renderer.follow(entry)
