"""The one sentence that says what to do, or what the table is waiting for."""

from __future__ import annotations

from unomesa.engine import Verb, View
from unomesa.engine.rules import MIN_PLAYERS
from unomesa.server.rooms.gathering import Gathering
from unomesa.server.rooms.permissions import deal_problem
from unomesa.server.rooms.roster import Member
from unomesa.text import Narrator, say


def prompt(room: Gathering, view: View | None, lang: str, *, may_deal: bool) -> str:
    """For the viewer whose view this is."""
    if room.ended:
        return say(lang, "server.prompt.ended")
    if room.status == "finished" and view:
        return Narrator(lang, room.seating.names, view.seat).outcome(room.rounds[-1])[-1]
    if room.paused_by:
        return say(lang, "server.prompt.paused", name=room.paused_by)
    if not room.awake or room.roster.host is None:
        return say(lang, "server.prompt.nobody")
    if view and (on_turn := room.on_turn):
        key = _own_turn(view, on_turn) if view.seat == view.turn else _other_turn(view, on_turn)
        return say(lang, f"server.prompt.{key}", name=on_turn.name, penalty=view.penalty)
    if len(room.roster.seats) < MIN_PLAYERS:
        return say(lang, "server.prompt.alone")
    if deal_problem(room):
        return say(lang, "server.prompt.fix_table")
    key = ("deal_next" if view else "deal") if may_deal else "wait_deal"
    return say(lang, f"server.prompt.{key}", name=room.roster.members[room.roster.host].name)


def _own_turn(view: View, member: Member) -> str:
    verbs = {move.verb for move in view.legal_moves}
    if member.called:
        return "stand_in.you"
    if Verb.COLOR in verbs:
        return "color"
    if view.phase == "drawn":
        return "pass" if Verb.PLAY not in verbs else "drawn" if Verb.PASS in verbs else "play_drawn"
    if Verb.CHALLENGE in verbs:
        return "challenge"
    if view.penalty:
        return "answer" if Verb.PLAY in verbs else "take"
    return "play" if Verb.PLAY in verbs else "draw"


def _other_turn(view: View, member: Member) -> str:
    if any(move.cards for move in view.legal_moves):
        return "jump_in"
    if member.called or member.covered:
        return "stand_in"
    return "turn" if member.present else "away"
