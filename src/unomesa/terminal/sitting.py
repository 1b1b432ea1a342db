"""A match on this computer with its record on disk: started afresh, or picked up from the file."""

from __future__ import annotations

import random
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from unomesa import bots
from unomesa.engine import Shuffle
from unomesa.engine.errors import quoted
from unomesa.engine.round import system_shuffle
from unomesa.records import Header, RecordedMatch, RecordEntry, RecordFile, SaveFailed
from unomesa.records.errors import placed
from unomesa.table import Table
from unomesa.terminal.clock import Clock
from unomesa.terminal.saves import Saves
from unomesa.text import UserError


@dataclass(slots=True)
class Sitting:
    """Play goes on when a save fails: `failure` says so until a later one succeeds."""

    table: Table
    clock: Clock
    saves: Saves
    file: RecordFile | None
    failure: SaveFailed | None = None
    torn_line: int | None = None

    @classmethod
    def start(
        cls,
        header: Header,
        clock: Clock,
        saves: Saves,
        seed: int | None = None,
        path: Path | None = None,
    ) -> Sitting:
        """Raises SaveFailed if a `path` that was asked for cannot be made."""
        dealer = None if seed is None else random.Random(seed).randrange(len(header.players))
        recorded = RecordedMatch(header, dealer=dealer, shuffle=_shuffle(seed, done=0))
        sitting = cls(Table(recorded, clock=clock, seed=seed), clock, saves, None)
        try:
            sitting.file = RecordFile.create(path or saves.new_path(), header)
            saves.remember(sitting.file.path)
        except SaveFailed as failure:
            if path:
                raise
            sitting.failure = failure
        return sitting

    @classmethod
    def resume(cls, path: Path, clock: Clock, saves: Saves, seed: int | None = None) -> Sitting:
        """Raises UserError, and leaves the file as it is, if the record is unreadable or wrong."""
        file, record = RecordFile.resume(path)
        shuffle = _shuffle(seed, done=sum(len(entry.shuffles) for entry in record.entries))
        table = Table(RecordedMatch(record.header, shuffle=shuffle), clock=clock, seed=seed)
        with placed("in_file", path=path):
            for line, entry in zip(record.lines, record.entries, strict=True):
                with placed("on_line", line=line):
                    table.redo(entry, clock())
            for player in table.players:
                if player.bot and player.bot not in bots.LEVELS:
                    known = ", ".join(bots.LEVELS)
                    raise UserError("terminal_unknown_seat", name=quoted(player.bot), known=known)
        saves.remember(path)
        sitting = cls(table, clock, saves, file, torn_line=record.torn_line)
        if record.torn_line:
            sitting.save()
        return sitting

    def again(self) -> Sitting:
        """A new match with the same players and rules, in a file of its own."""
        header = Header(self.table.match.rules, self.table.players)
        return Sitting.start(header, self.clock, self.saves)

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
