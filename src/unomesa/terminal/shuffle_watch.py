"""This device's part in a shuffle that can be checked: docs/shuffles.md."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa import records
from unomesa.engine import Event, Rules, events
from unomesa.protocol import State
from unomesa.records import fair


@dataclass(frozen=True, slots=True)
class Receipt:
    """What this device witnessed of a finished round."""

    match: int
    round: int
    rules: Rules
    reveal: dict[str, Any]
    seen: tuple[tuple[int | None, Event], ...]  # each with the seat that saw it

    def borne_out_by(self, text: str) -> bool:
        """Whether the record passes `uno verify`, and its round is the one that was witnessed."""
        happened: list[Event] = []
        deal = None
        try:
            record = records.parse_record(text.encode())
            for entry, more in records.replay(record):
                deal = entry if isinstance(entry, records.Deal) else deal
                if deal and deal.round == self.round and deal.fair == self.reveal:
                    happened += more
        except (records.BadFile, records.WrongRecord):
            return False
        rest = iter(happened)  # a lost connection leaves gaps, but never changes the order
        found = (any(real.seen_by(seat) == event for real in rest) for seat, event in self.seen)
        return bool(happened) and record.header.rules == self.rules and all(found)


class ShuffleWatch:
    """Adds randomness before each round, and checks the server's secret after it."""

    def __init__(self) -> None:
        self._added: dict[str, str | None] = {}  # by commitment; None if it came too late
        self._in_play: str | None = None
        self._seen: list[tuple[int | None, Event]] = []
        self._round, self._seq = (0, 0), 0

    def contribution(self, state: State) -> dict[str, Any] | None:
        """The fields of a `contribute` command, if one is due."""
        commitment = state["shuffle"]["next"]
        if not commitment or not state["can"].get("contribute") or commitment in self._added:
            return None
        self._added[commitment] = fair.new_secret()
        return {"commitment": commitment, "entropy": self._added[commitment]}

    def withdraw(self, contribution: dict[str, Any]) -> None:
        """The server refused it, so it is not expected in the reveal."""
        self._added[contribution["commitment"]] = None

    def holds(self, state: State) -> bool:
        """False if a reveal breaks the commitment that was seen, or leaves out what was added."""
        reveal, seen = state["shuffle"]["reveal"], self._in_play
        if state["recap"]:
            seen = None  # whole rounds may have gone by unseen
        self._in_play = state["shuffle"]["current"] if state["status"] == "playing" else None
        if not reveal or not seen or state["status"] == "playing":
            return True
        added = self._added.pop(seen, None)
        return fair.commit(reveal["secret"]) == seen and added in (None, *reveal["contributions"])

    def witness(self, state: State) -> Receipt | None:
        """Note the cards in a state. At the end of a round, gives all that was seen of it."""
        seat, result = state["you"] and state["you"]["seat"], state["result"]
        if (number := (state["match"], state["round"])) != self._round:
            self._round, self._seen = number, []
        for data in state["events"]:
            event = Event.from_dict(data)
            if data["seq"] > self._seq and not isinstance(event, events.Unknown):
                earlier = [] if isinstance(event, events.Dealt) else self._seen
                self._seen = [*earlier, (seat, event)]
        self._seq = state["seq"]
        if not (result and self._seen and (reveal := state["shuffle"]["reveal"])):
            return None
        seen, self._seen = tuple(self._seen), []
        return Receipt(
            state["match"], result["number"], Rules.from_wire(state["rules"]), reveal, seen
        )
