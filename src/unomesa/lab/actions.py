"""The environment's actions: a number for each move, the same under every rule set."""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.engine import COLORS, Move, Rules, Verb
from unomesa.engine.editions import CLASSIC

_SWAPPING = Rules(seven_zero=True)
_SEVENS = [card for card in CLASSIC.faces if _SWAPPING.effect(card).names_seat]
_MOVES = (
    *(Move(Verb.PLAY, (card,)) for card in CLASSIC.faces if not card.is_wild),  # at card.index
    *(
        Move(Verb.PLAY, (card,), color)
        for card in CLASSIC.faces
        if card.is_wild
        for color in COLORS
    ),
    Move(Verb.DRAW),
    Move(Verb.PASS),
    Move(Verb.CHALLENGE),
    *(Move(Verb.COLOR, color=color) for color in COLORS),
)
_NUMBERS = {(move.verb, move.cards, move.color): number for number, move in enumerate(_MOVES)}
_SAYING_UNO = [move.saying_uno() for move in _MOVES]

DECLINE = len(_MOVES)
"""Do not jump in, or add no more cards to a play."""

_FIRST_SWAP = DECLINE + 1


def action_names(players: int) -> tuple[str, ...]:
    """Each action in the notation. `play R7:+2` swaps with the seat two above one's own."""
    swaps = (f"play {card}:+{away}" for away in range(1, players) for card in _SEVENS)
    return (*map(str, _MOVES), "decline", *swaps)


def by_action(moves: Iterable[Move], seat: int, players: int) -> dict[int, Move | None]:
    """Turn moves, by the action that makes each, or that starts it if it has several cards."""
    actions: dict[int, Move | None] = {}
    for move in moves:
        if not move.cards or move.color:
            actions[_NUMBERS[move.verb, move.cards, move.color]] = move
        elif move.target is None:
            actions[move.cards[0].index] = move
        else:
            away = (move.target - seat) % players
            actions[_FIRST_SWAP + (away - 1) * len(_SEVENS) + _SEVENS.index(move.cards[0])] = move
    return actions


def saying_uno(action: int, move: Move) -> Move:
    """The action's move with "Uno" said. Building a move is slow, so the usual ones are ready."""
    return _SAYING_UNO[action] if action < DECLINE and len(move.cards) < 2 else move.saying_uno()
