"""What a table can be asked, besides its state."""

from __future__ import annotations

from datetime import UTC, tzinfo
from typing import Any

from unomesa.engine import View
from unomesa.rooms.commands import permissions
from unomesa.rooms.results.book import Book
from unomesa.rooms.rule_sets import rule_set
from unomesa.rooms.state import RoomState
from unomesa.text import Narrator


class Reports:
    """As `Room.reports`. None of these changes anything."""

    __slots__ = ("_state",)

    def __init__(self, state: RoomState) -> None:
        self._state = state

    def says_uno_for(self, player: int) -> bool:
        """Whether this player has the automatic "Uno"."""
        return "auto_uno" in self._state.roster.person(player).aids

    def hint_view(self, player: int) -> View:
        """The view to base a hint on, if this player may have one now."""
        state, sender = self._state, self._state.roster.person(player)
        permissions.check(state, "hint", sender, sender)
        assert state.live is not None
        return state.live.round.view(state.roster.seat_of(player))

    def moves(self, player: int | None, lang: str) -> list[str]:
        """The latest round's moves in words, as this player saw them."""
        state = self._state
        if state.live is None:
            return []
        players, names = state.seating
        seat = players.index(player) if player in players else None
        return Narrator(lang, names, seat).moves(state.live.round.view(seat).history)

    def rule_set(self, lang: str) -> dict[str, Any]:
        """The rules in force, with their page."""
        state = self._state
        return rule_set(state.rules, state.preset, state.rules_name, len(state.roster.seats), lang)

    def book(self, zone: tzinfo | None = UTC) -> Book:
        """What reads its results, with their days in this time zone."""
        return Book(self._state, zone)

    def settled(self) -> tuple[int, str]:
        """The last seq before any round in play, and the one secret up to there still in use."""
        live = self._state.live
        if live and live.fair and self._state.status == "playing":
            return live.dealt_seq - 1, live.fair.secret
        return self._state.seq, self._state.secret

    def this_match(self) -> tuple[int, list[int] | None]:
        """Its number and, once it has been dealt, the seqs that it spans."""
        state = self._state
        return state.match, [state.began, state.seq] if state.live else None

    def last_match(self) -> int:
        """The number of the one that was played here before this."""
        return self._state.last_match or self._state.match - 1
