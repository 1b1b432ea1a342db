"""A match on this computer with its record on disk: started afresh, or picked up from the file."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from unomesa import bots
from unomesa.engine import Shuffle
from unomesa.engine.errors import quoted
from unomesa.engine.shuffling import system_shuffle
from unomesa.records import Deal, Header, RecordedMatch, RecordEntry, RecordFile, SaveFailed
from unomesa.records.errors import placed
from unomesa.rooms import Room
from unomesa.terminal.saves import Saves
from unomesa.text import UserError


@dataclass(slots=True)
class SavedMatch:
    """Play goes on when a save fails: `failure` says so until a later one succeeds."""

    room: Room
    header: Header  # with the players who sit there now
    saves: Saves
    file: RecordFile | None = None
    failure: SaveFailed | None = None
    torn_line: int | None = None
    round_began: int = 0  # the room's seq before its last deal

    @classmethod
    def start(
        cls, header: Header, saves: Saves, seed: int | None = None, path: Path | None = None
    ) -> SavedMatch:
        """Raises SaveFailed if a `path` that was asked for cannot be made."""
        saved = cls(Room.for_record(header, _shuffle(seed, done=0), seed), header, saves)
        try:
            saved.file = RecordFile.create(path or saves.new_path(), header)
            saves.remember(saved.file.path)
        except SaveFailed as failure:
            if path:
                raise
            saved.failure = failure
        return saved

    @classmethod
    def resume(cls, path: Path, now: float, saves: Saves, seed: int | None = None) -> SavedMatch:
        """Raises UserError, and leaves the file as it is, if the record is unreadable or wrong."""
        file, record = RecordFile.resume(path)
        checked = RecordedMatch(record.header)
        with placed("in_file", path=path):
            for line, entry in zip(record.lines, record.entries, strict=True):
                with placed("on_line", line=line):
                    checked.redo(entry)
            for player in checked.players:
                if player.bot and player.bot not in bots.LEVELS:
                    known = ", ".join(bots.LEVELS)
                    raise UserError("terminal_unknown_seat", name=quoted(player.bot), known=known)
        shuffle = _shuffle(seed, done=sum(len(entry.shuffles) for entry in record.entries))
        room, header = Room.for_record(record.header, shuffle, seed), record.header
        saved = cls(room, Header(header.rules, checked.players), saves, file)
        for entry in record.entries:
            if isinstance(entry, Deal):
                saved.round_began, entry = room.seq, replace(entry, fair=None)
            room.follow_record(entry, now)
        saves.remember(path)
        if record.torn_line:
            saved.torn_line = record.torn_line
            saved.save()
        return saved

    def again(self) -> SavedMatch:
        """A new match with the same players and rules, in a file of its own."""
        return SavedMatch.start(self.header, self.saves)

    def save(self, entry: RecordEntry | None = None) -> None:
        """Write an entry, and any that could not be written before."""
        if self.file:
            try:
                if entry:
                    self.file.append(entry)
                else:
                    self.file.save()
                self.failure = None
            except SaveFailed as failure:
                self.failure = failure


def _shuffle(seed: int | None, done: int) -> Shuffle:
    if seed is None:
        return system_shuffle
    # Each shuffle has a seed of its own, so a match that is resumed goes on as it would have.
    numbers = count(done)
    return lambda cards: random.Random(f"{seed} {next(numbers)}").shuffle(cards)
