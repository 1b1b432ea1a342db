"""What a move says about the mover's other cards: a factor for each face of the edition.

A factor is how much likelier the move was if the seat also held that face. It is 0 only where
the rules forbid the move; the rest describe a sensible player, without counting on one.
"""

from __future__ import annotations

from functools import lru_cache

from unomesa.engine import Card, Color, Rules
from unomesa.engine.setup.hypothetical import Situation

Factors = tuple[float, ...]

HELD_BACK = 0.02  # a playable card, when the seat drew or passed although it need not have
WILD_HELD_BACK = 0.2
NAMED = 1.8  # the colour that it named
BEFORE_WILD = 0.15  # a card that it could have played instead of a Wild or +4
PASSED_OVER = 0.65  # a card that it could have played instead of another
COLOR_LEFT = 0.55  # the colour that it changed away from


def drawing(situation: Situation) -> Factors:
    """It drew, on its turn or as a penalty."""
    return _held_back(situation, situation.rules.draw_at_will)


def passing(situation: Situation) -> Factors:
    """It kept the card that it drew."""
    return _held_back(situation, not situation.rules.must_play_drawn)


def naming(rules: Rules, color: Color) -> Factors:
    """It named a colour."""
    return tuple(NAMED if face.color is color else 1.0 for face in rules.book.edition.faces)


def lacking(rules: Rules, color: Color) -> Factors:
    """A challenge showed that it had none of a colour."""
    return tuple(float(face.color is not color) for face in rules.book.edition.faces)


@lru_cache(maxsize=4096)
def choosing(situation: Situation, card: Card) -> Factors:
    """It played this card on an ordinary turn."""
    faces = _playable(situation).items()
    return tuple(_instead_of(situation, card, face) if fits else 1.0 for face, fits in faces)


def _instead_of(situation: Situation, card: Card, face: Card) -> float:
    if not situation.allows(card, beside=face):
        return 0.0
    if face.is_wild or face is card:
        return 1.0
    if card.is_wild:
        return BEFORE_WILD
    changed_color = face.color is situation.color and card.color is not situation.color
    return COLOR_LEFT if changed_color else PASSED_OVER


def _held_back(situation: Situation, allowed: bool) -> Factors:
    free = allowed or bool(situation.rules.book.forbidding)  # a house rule may have stopped it
    return tuple(
        free * (WILD_HELD_BACK if face.is_wild else HELD_BACK) if fits else 1.0
        for face, fits in _playable(situation).items()
    )


@lru_cache(maxsize=1024)
def _playable(situation: Situation) -> dict[Card, bool]:
    """For each face, whether it would be playable if nothing else in the hand were."""
    faces = situation.rules.book.edition.faces
    return {face: situation.allows(face, beside=face) for face in faces}
