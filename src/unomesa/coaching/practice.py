"""A round with no table behind it, shaped as a table's state so that the real table can show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from unomesa.coaching.following import last_moves, moment_of
from unomesa.coaching.obvious import uno_is_near
from unomesa.engine import Event, Round
from unomesa.text import Narrator, explain, on_side, say

LEARNER = 0


def state_of(
    round_: Round, events: Sequence[Event], narrator: Narrator, aids: Sequence[str] = ()
) -> dict[str, Any]:
    """What the learner is shown after these events. Every other seat is a bot's."""
    view, lang = round_.view(LEARNER, history=False), narrator.lang
    seq = len(round_.events)
    seen = [event.seen_by(LEARNER) for event in events]
    moment, told = moment_of(seen), []
    for event in seen:
        told.append({"seq": seq, "text": narrator.tell(event), **event.to_dict()})
        told[-1] |= moment.keys_for(event) if moment else {}
        narrator = narrator.after(event)
    waiting = "over" if view.turn is None else "yours" if view.turn == LEARNER else "theirs"
    refusals = map(view.refusal, view.hand)
    return {
        "seq": seq,
        "round": 1,
        "you": {"player": LEARNER, "seat": LEARNER},
        "seats": [_seat(seat, name, aids) for seat, name in enumerate(narrator.names)],
        "rules": round_.rules.to_dict(),
        "can": {},
        "view": (shown := view.to_dict(brief=True)),
        "uno_near": view.turn is not None and "auto_uno" not in aids and uno_is_near(shown),
        "last_moves": last_moves([None] * round_.players, round_.events),
        "legal_moves": list(map(str, view.legal_moves)),
        "why_not": [no and explain(no, on_side(lang, view.side)) for no in refusals],
        "prompt": say(
            lang, f"features.practice.{waiting}", name=narrator.names[view.turn or LEARNER]
        ),
        "events": told,
    }


def _seat(seat: int, name: str, aids: Sequence[str]) -> dict[str, Any]:
    return {
        "player": seat,
        "name": name,
        "bot": None if seat == LEARNER else "easy",
        "present": True,
        "aids": list(aids) if seat == LEARNER else [],
        "score": 0,
        **dict.fromkeys(("team", "beside", "stand_in_at")),
    }
