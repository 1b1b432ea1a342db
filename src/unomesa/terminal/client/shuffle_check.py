"""This device's part in a shuffle that can be checked: docs/shuffles.md."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa import records
from unomesa.engine import Event, Rules, events
from unomesa.protocol import Refused, State
from unomesa.records import fair
from unomesa.terminal.client.messages import Answer, Host


@dataclass(frozen=True, slots=True)
class Witnessed:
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


def reveal_holds(reveal: dict[str, Any], commitment: str, added: str | None, seated: bool) -> bool:
    """Whether it keeps the commitment, and has what was added for a seat that was dealt in."""
    has_part = not seated or added in (None, *reveal["contributions"])
    return has_part and fair.commit(reveal["secret"]) == commitment


class ShuffleCheck:
    """Adds randomness before each round, and checks the server's secret and record after it."""

    def __init__(self, host: Host) -> None:
        self.failed = False
        self.pending = 0  # records that are being fetched
        self._host = host
        self._added: dict[str, str | None] = {}  # by commitment; None if it came too late
        self._in_play: str | None = None  # its commitment
        self._dealt_in = False
        self._seen: list[tuple[int | None, Event]] = []
        self._round, self._seq = (0, 0), 0

    def see(self, state: State) -> None:
        """Do whatever this state calls for."""
        player = state["you"]["player"] if state["you"] else None
        commitment = state["shuffle"]["next"]
        if commitment and state["can"].get("contribute") and commitment not in self._added:
            entropy = self._added[commitment] = fair.new_secret()
            self._host.send(player, "contribute", {"commitment": commitment, "entropy": entropy})
        self._check_reveal(state)
        if "link" in state and (witnessed := self._witness(state)):  # only a server has a record
            self.pending += 1
            self._host.send(player, "record", {"match": witnessed.match, "witnessed": witnessed})

    def answered(self, answer: Answer) -> bool:
        """Take the answer to a `contribute` or a `record`. False if the record did not come."""
        if answer.command == "contribute":
            if isinstance(answer.result, Refused):  # too late, so the reveal will lack it
                self._added[answer.fields["commitment"]] = None
            return True
        self.pending -= 1
        if isinstance(answer.result, dict):
            self.failed |= not answer.fields["witnessed"].borne_out_by(answer.result["text"])
        return isinstance(answer.result, dict)

    def _check_reveal(self, state: State) -> None:
        shuffle, seen = state["shuffle"], self._in_play
        playing = state["status"] == "playing"
        self._in_play = shuffle["current"] if playing else None
        if playing:
            self._dealt_in = _seat(state) is not None
        elif seen and shuffle["reveal"] and not state["recap"]:  # a recap may skip whole rounds
            added = self._added.pop(seen, None)
            self.failed |= not reveal_holds(shuffle["reveal"], seen, added, self._dealt_in)

    def _witness(self, state: State) -> Witnessed | None:
        """Note the cards in a state. At the end of a round, gives all that was seen of it."""
        seat, result = _seat(state), state["result"]
        if (number := (state["match"], state["round"])) != self._round:
            self._round, self._seen = number, []
        # A recap tells of the seat that was held then, which may since have been left or taken.
        same_seat = not state["recap"] or (seat is not None and not result)
        for data in state["events"] if same_seat else ():
            event = Event.from_dict(data)
            if data["seq"] > self._seq and not isinstance(event, events.Unknown):
                earlier = [] if isinstance(event, events.Dealt) else self._seen
                self._seen = [*earlier, (seat, event)]
        self._seq = state["seq"]
        if not (result and self._seen and (reveal := state["shuffle"]["reveal"])):
            return None
        seen, self._seen = tuple(self._seen), []
        rules = Rules.from_wire(state["rules"])
        return Witnessed(state["match"], result["number"], rules, reveal, seen)


def _seat(state: State) -> int | None:
    return state["you"]["seat"] if state["you"] else None
