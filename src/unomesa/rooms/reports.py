"""What a table can be asked, besides its state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from unomesa.engine import View
from unomesa.rooms.commands import permissions
from unomesa.rooms.results.league import League
from unomesa.rooms.results.standings import standings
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

    def standings(self, past: Iterable[dict[str, Any]] = ()) -> dict[str, Any]:
        """What the group has won at this table, with these summaries from its log."""
        return standings(self._state, past)

    def league(self, utc_offset: int) -> League:
        """Its league, which holds nothing that a later change here could touch."""
        roster = self._state.roster
        people = [
            {"player": one.id, "name": one.name, "face": max(one.face, 0)}
            | {"color": max(one.color, 0), "retired": not one.token}
            for one in (*roster.members.values(), *roster.former)
            if not one.bot and one.claims is None
        ]
        return League(people, set(self._state.struck), utc_offset)

    def settled(self) -> tuple[int, str]:
        """The last seq before any round in play, and the one secret up to there still in use."""
        live = self._state.live
        if live and live.fair and self._state.status == "playing":
            return live.dealt_seq - 1, live.fair.secret
        return self._state.seq, self._state.secret

    def latest_match(self) -> tuple[int, list[int] | None]:
        """The number of the last match dealt and, until a rematch, the seqs that it spans."""
        state = self._state
        return (state.match, [state.began, state.seq]) if state.live else (state.match - 1, None)
