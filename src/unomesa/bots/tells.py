"""What a move says about the mover's other cards: a factor for each face, by Card.index.

A factor is how much likelier the move was if the seat also held that face. It is 0 only where
the rules forbid the move; the rest describe a sensible player, without counting on one.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from unomesa.engine import FACES, Card, Color, Round, Rules
from unomesa.engine.cards import DRAW4

Factors = tuple[float, ...]

HELD_BACK = 0.02  # a playable card, when the seat drew or passed although it need not have
WILD_HELD_BACK = 0.2
NAMED = 1.8  # the colour that it named
BEFORE_WILD = 0.15  # a card that it could have played instead of a Wild or +4
PASSED_OVER = 0.65  # a card that it could have played instead of another
COLOR_LEFT = 0.55  # the colour that it changed away from


class Situation(NamedTuple):
    """The table as the seat found it."""

    rules: Rules
    top: Card
    color: Color
    penalty_rank: str | None  # of the penalty that it faced


def drawing(situation: Situation) -> Factors:
    """It drew, on its turn or as a penalty."""
    return _held_back(situation, situation.rules.draw_at_will)


def passing(situation: Situation) -> Factors:
    """It kept the card that it drew."""
    return _held_back(situation, not situation.rules.must_play_drawn)


def naming(color: Color) -> Factors:
    """It named a colour."""
    return tuple(NAMED if face.color is color else 1.0 for face in FACES)


def lacking(color: Color) -> Factors:
    """A challenge showed that it had none of a colour."""
    return tuple(float(face.color is not color) for face in FACES)


def choosing(situation: Situation, card: Card) -> Factors:
    """It played this card on an ordinary turn."""
    playable = _playable(situation)
    return tuple(_instead_of(situation, card, face) if face in playable else 1.0 for face in FACES)


def _instead_of(situation: Situation, card: Card, face: Card) -> float:
    rules, follows = situation.rules, face.color is situation.color
    if card.rank == DRAW4 and face is not card:
        barred = rules.draw4 == "last_resort" or (follows and rules.draw4 == "no_color")
        if barred:
            return 0.0
    if face.is_wild or face is card:
        return 1.0
    if card.is_wild:
        return BEFORE_WILD
    if follows and card.color is not situation.color:
        return 0.0 if rules.color_first else COLOR_LEFT
    return PASSED_OVER


def _held_back(situation: Situation, allowed: bool) -> Factors:
    playable = _playable(situation)
    free = allowed or situation.rules.finish_on_number
    return tuple(
        free * (WILD_HELD_BACK if face.is_wild else HELD_BACK) if face in playable else 1.0
        for face in FACES
    )


@lru_cache(maxsize=1024)
def _playable(situation: Situation) -> frozenset[Card]:
    """The faces that would be playable if nothing else in the hand were. The engine judges."""
    position = {
        "hands": [FACES, FACES[:1]],
        "draw_pile": [],
        "discards": [situation.top],
        "color": situation.color,
        "penalty": 2 if situation.penalty_rank else 0,
        "penalty_rank": situation.penalty_rank,
    }
    rules = situation.rules.with_switches(color_first=False, draw4="free", teams=False)
    moves = Round.from_position(rules, position).legal_moves(0)
    return frozenset(move.card for move in moves if move.card)
