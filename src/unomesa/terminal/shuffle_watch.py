"""This device's part in a shuffle that can be checked: docs/shuffles.md."""

from __future__ import annotations

from typing import Any

from unomesa.protocol import State
from unomesa.records import fair


class ShuffleWatch:
    """Adds randomness before each round, and checks the server's secret after it."""

    def __init__(self) -> None:
        self._added: dict[str, str | None] = {}  # by commitment; None if it came too late
        self._in_play: str | None = None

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
