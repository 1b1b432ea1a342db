"""From a view to what an environment would show, so that a trained policy can take a seat."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unomesa.bots.base import turn_moves, uno_or_catch, with_uno
from unomesa.bots.memory import Memory
from unomesa.engine import Move, View
from unomesa.lab.envs.actions import actions_of
from unomesa.lab.envs.observation import VERSION, check_version, observer_of

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]


class Encoded(NamedTuple):
    """What an environment shows of one choice, and the move that each allowed action makes."""

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.bool_]
    moves: dict[int, Move | None]  # None declines to jump in


def encode(view: View, version: int = VERSION, begun: Move | None = None) -> Encoded:
    """A seat's view as the environments show it. `begun` is a play that more cards could follow."""
    check_version(version)
    if view.seat is None:
        raise ValueError("an observation belongs to a seat, not to a spectator")
    actions, picked = actions_of(view.rules.edition), begun.cards if begun else ()
    if begun:
        moves = actions.to_follow(begun, view.may_follow(picked))
    else:
        moves = actions.by_action(turn_moves(view), view.seat, view.players)
        if moves and view.seat != view.turn:
            moves[actions.decline] = None
    mask = np.zeros(actions.count(view.players), np.bool_)
    mask[list(moves)] = True
    row = observer_of(view.rules, view.players).row(view, Memory(view), bool(moves), picked)
    return Encoded(np.frombuffer(row, np.uint8), mask, moves)


class PolicyBot:
    """A bot that asks `policy(observation, action_mask)` for each real choice.

    It says "Uno" and catches by itself, since no environment has an action for those.
    """

    def __init__(self, policy: Policy, version: int = VERSION) -> None:
        check_version(version)
        self.policy = policy

    def choose(self, view: View) -> Move | None:
        """The policy's move, which it builds card by card if several can go."""
        if (call := uno_or_catch(view)) or not turn_moves(view):
            return call
        move = self._ask(view, None)
        while move and view.may_follow(move.cards) and (longer := self._ask(view, move)) != move:
            move = longer
        return move and with_uno(view, move)

    def _ask(self, view: View, begun: Move | None) -> Move | None:
        if not begun and view.seat == view.turn and len(moves := turn_moves(view)) == 1:
            return moves[0]
        observation, mask, allowed = encode(view, begun=begun)
        action = operator.index(self.policy(observation, mask))
        if action not in allowed:
            raise ValueError(f"the policy chose {action}, but the mask allows {sorted(allowed)}")
        return allowed[action]
