"""The one sentence that says what to do, or what the table is waiting for."""

from __future__ import annotations

from unomesa.engine import View
from unomesa.engine.rules import MIN_PLAYERS
from unomesa.rooms.commands.permissions import deal_problem
from unomesa.rooms.rendering.pad_state import pad_prompt
from unomesa.rooms.results import filing
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState
from unomesa.text import Narrator, say
from unomesa.text.prompts import turn_prompt


def prompt(
    room: RoomState, view: View | None, lang: str, viewer: Member | None, *, may_deal: bool
) -> str:
    """For the viewer whose view this is."""
    roster = room.roster
    if viewer and viewer.claims is not None and roster.host is not None:
        return say(lang, "server.prompt.claiming", name=viewer.name, host=roster[roster.host].name)
    if room.winners:
        result, (players, names) = filing.outcome(room)
        you = players.index(viewer.id) if viewer and viewer.id in players else None
        return Narrator(lang, names, you).outcome(result)[-1]
    if room.ended:
        return say(lang, "server.prompt.ended")
    if room.real_cards:
        return pad_prompt(room, lang)
    if room.paused_by:
        return say(lang, "server.prompt.paused", name=room.paused_by)
    if not room.awake or roster.acting_host is None:
        return say(lang, "server.prompt.nobody")
    if view and view.turn is not None:
        on_turn = roster.in_seat(view.turn)
        if key := _unusual_turn(view, on_turn):
            return say(lang, f"server.prompt.{key}", name=on_turn.name)
        return turn_prompt(view, room.seating.names, lang)
    if len(room.to_deal) < MIN_PLAYERS:
        return say(lang, "server.prompt.alone")
    if deal_problem(room):
        return say(lang, "server.prompt.fix_table")
    key = ("deal_next" if view else "deal") if may_deal else "wait_deal"
    return say(lang, f"server.prompt.{key}", name=roster[roster.acting_host].name)


def _unusual_turn(view: View, on_turn: Member) -> str | None:
    if view.seat == view.turn:
        return "stand_in.you" if on_turn.called else None
    if view.legal_moves and any(move.cards for move in view.legal_moves):
        return "jump_in"
    if on_turn.has_stand_in:
        return "stand_in"
    return None if on_turn.present else "away"
