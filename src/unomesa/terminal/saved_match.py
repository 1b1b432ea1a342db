"""A local table's log. It is in memory, and its deals and moves go to a record on disk."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from unomesa import bots
from unomesa.engine.errors import quoted
from unomesa.hosting.keys import hash_token
from unomesa.hosting.logs import LAST, Conflict, Logs, Receipt
from unomesa.records import Deal, Header, RecordedMatch, RecordEntry, RecordFile, SaveFailed
from unomesa.records.errors import placed
from unomesa.rooms import Room, Stored, Venue, log_of, record_line
from unomesa.terminal.saves import Saves
from unomesa.text import UserError

CODE = "000000"


class SavedMatch(Logs):
    """Play goes on when a save fails: `failure` says so until a later one succeeds."""

    def __init__(
        self,
        header: Header,  # with the players who sit there now
        entries: Sequence[RecordEntry],
        saves: Saves,
        now: float,
        seed: int | None,
        head_starts: Sequence[int] = (),  # if there is no deal yet to say
    ) -> None:
        self.header, self._saves, self.moved_at = header, saves, now
        self.file: RecordFile | None = None
        self.failure: SaveFailed | None = None
        self.torn_line: int | None = None
        # Each player is their seat, and so is their token. Bots alone get someone to deal for them.
        self.people = [seat for seat, one in enumerate(header.players) if not one.bot]
        self.people = self.people or [len(header.players)]
        tokens = {player: hash_token(str(player)) for player in self.people}
        rounds = sum(isinstance(entry, Deal) for entry in entries)
        self._chance = random.SystemRandom() if seed is None else _Seeded(seed, rounds)
        self._log = log_of(CODE, header, entries, tokens, now, self._chance, head_starts)
        self._receipts: dict[int, tuple[Stored, Receipt]] = {}
        deals = [entry["seq"] for entry in self._log if entry["type"] == "dealt"]
        self.round_began = max(deals, default=1) - 1  # the seq before the record's last deal

    @classmethod
    def start(
        cls,
        header: Header,
        saves: Saves,
        seed: int | None = None,
        path: Path | None = None,
        head_starts: Sequence[int] = (),
    ) -> SavedMatch:
        """Raises SaveFailed if a `path` that was asked for cannot be made."""
        saved = cls(header, (), saves, 0.0, seed, head_starts)
        saved._begin_file(path)
        if path and saved.failure:
            raise saved.failure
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
        saved = cls(Header(record.header.rules, checked.players), record.entries, saves, now, seed)
        saved.file, saved.torn_line = file, record.torn_line
        saves.remember(path)
        if record.torn_line:
            saved.save()
        return saved

    def room(self, venue: Venue | None = None) -> Room:
        """The table as its log leaves it."""
        return Room.load(self._log[self._checkpoint() - 1 :], venue or Venue(), self._chance)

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

    async def append(
        self, code: str, entries: Sequence[Stored], receipt: Receipt | None = None
    ) -> None:
        repeated = receipt and receipt.command in self._receipts
        if repeated or entries[0]["seq"] != len(self._log) + 1:
            raise Conflict
        if receipt:
            self._receipts[receipt.command] = entries[0], receipt
        self._log += entries
        for entry in entries:
            if entry["type"] == "rematched":
                self._begin_file(None)
            elif line := record_line(entry):
                self.save(line)
                self.moved_at = entry["at"]

    async def read(self, code: str, first: int | None = None, last: int = LAST) -> list[Stored]:
        return self._log[(first or self._checkpoint()) - 1 : last]

    async def load(self, code: str, venue: Venue) -> Room:
        return self.room(venue)

    async def receipt(self, code: str, command: int) -> tuple[Stored, Receipt] | None:
        return self._receipts.get(command)

    def _checkpoint(self) -> int:
        return next(int(entry["seq"]) for entry in reversed(self._log) if entry.get("checkpoint"))

    def _begin_file(self, path: Path | None) -> None:
        self.file = self.failure = None
        try:
            self.file = RecordFile.create(path or self._saves.new_path(), self.header)
            self._saves.remember(self.file.path)
        except SaveFailed as failure:
            self.failure = failure


class _Seeded(random.Random):
    """Each round's secret has a seed of its own, so a resumed match goes on as it would have."""

    def __init__(self, seed: int, rounds: int) -> None:
        super().__init__(seed)
        self._seeds = (f"{seed} {number}" for number in count(rounds))

    def randbytes(self, n: int) -> bytes:
        return random.Random(next(self._seeds)).randbytes(n)
