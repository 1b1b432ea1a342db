"""Changes to a table's past that start from filed results, which a room does not hold."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from unomesa.rooms.commands.scoring_commands import read_sheet
from unomesa.rooms.ledger import Ledger
from unomesa.rooms.log import Stored, alone, bookkeeping, results
from unomesa.rooms.refusals import CommandRefused, stored_rules
from unomesa.rooms.results import filing
from unomesa.rooms.results.adding import Addition


class Past:
    """As `Room.past`."""

    __slots__ = ("_ledger", "_state")

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._state = ledger, ledger.state

    def keep_record(self, record: str, now: float) -> int:
        """Store the record of a match that is about to be added. Returns its seq."""
        self._ledger.write(results.Recorded(record), now)
        return self._state.seq

    def add(self, addition: Addition, records: Mapping[str, int], now: float) -> None:
        """File all of its matches. `records` has the seqs of those that were kept, by id."""
        state = self._state
        if (addition.filed_seq, addition.next_player) != (state.filed_seq, state.roster.next_id):
            raise CommandRefused("stale")
        if addition.solved:
            self._ledger.write(alone.Solved(addition.solved), now)
        if not addition.matches:
            return
        numbered = list(enumerate(addition.matches, max(state.match, state.last_added) + 1))
        struck = [number for number, match in numbered if match["struck"]]
        added = results.Added(addition.people, len(numbered), numbered[-1][0], struck)
        self._ledger.write(added, now)
        for number, match in numbered:
            summary = {key: match[key] for key in match if key not in ("struck", "day")}
            summary |= {"number": number, "recorded": match["id"] in records}
            self._ledger.write(bookkeeping.Filed(summary, [records.get(match["id"], 0)] * 2), now)

    def correct(
        self, filed: Stored, now: float, round: int, winner: int, hands: Sequence[Mapping[str, Any]]
    ) -> None:
        """File a scorepad's match of the past again, with another sheet for one round."""
        result = filed["summary"]
        sheets = result["pad"]["sheets"] if "pad" in result else []
        if not 1 <= round <= len(sheets):
            raise CommandRefused("no_record")
        rules, players = stored_rules(result["rules"]), sheets[round - 1]["players"]
        if winner not in players:
            raise CommandRefused("no_such_player")
        if (sheet := read_sheet(players, winner, hands, rules)) != sheets[round - 1]:
            summary = filing.corrected(result, rules, round, sheet)
            self._ledger.write(bookkeeping.Filed(summary, filed["span"]), now)
