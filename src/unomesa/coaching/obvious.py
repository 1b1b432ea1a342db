"""What a client may do for its player without knowing the rules."""

from __future__ import annotations

from typing import Any

from unomesa.engine import Move, View
from unomesa.engine.moves import DRAW, PASS

_UNO_NEAR = 3  # cards left


def forced_move(view: View) -> Move | None:
    """A pass or a penalty that has no alternative. A plain draw is left to the player."""
    if view.exposed and view.rules.catch_window != "open":
        return None  # it would end the moment to catch
    moves = [move for move in view.legal_moves if move.is_turn_move]
    return moves[0] if moves == [PASS] or (view.penalty and moves == [DRAW]) else None


def uno_is_near(view: dict[str, Any]) -> bool:
    """Whether "Uno" may be called ahead, from a view as it is sent: within two plays of it."""
    held = len(view["hand"])
    if held <= _UNO_NEAR or not ("tails" in view or "buries" in view):
        return 1 < held <= _UNO_NEAR
    following = [tail["most"] for tails in view.get("tails", ()) for tail in tails]
    return held - max([*following, *map(len, view.get("buries", ()))]) <= _UNO_NEAR
