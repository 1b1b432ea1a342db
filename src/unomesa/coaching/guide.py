"""The guided round: a short real one, laid out so that each turn teaches one thing.

It keeps nothing. The page sends the learner's moves so far, and the engine plays them again.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from unomesa.bots.base import turn_moves, with_uno
from unomesa.coaching.hints import advise
from unomesa.coaching.practice import LEARNER, state_of
from unomesa.coaching.words import advice_words
from unomesa.engine import Move, Round, Rules, View
from unomesa.text import Narrator, say

TUTOR = 1
MOST_MOVES = 18  # twice the lesson, after which it ends even for a learner who has left its path

_RULES = Rules.preset("family", target=0)
_TUTOR_PLAYS = ["R8", "G1", "B+2", "B9", "Y9", "R4", "G7"]  # the first of these that fits
_PILE = "B1 W Y6 R0 G3 B5 Y4 R6 G5 B7 Y3 R9 G0 B4 Y7 R1 G9 B3 Y5 R7"
_POSITION = {
    "hands": [["R3", "G8", "BS", "Y2"], _TUTOR_PLAYS],
    "draw_pile": _PILE.split(),
    "discards": ["R5"],
}
_OPENING = {("R5", "play R3"): "color", ("R8", "play G8"): "number"}


def guide(moves: Sequence[Move], lang: str) -> list[dict[str, Any]]:
    """The states that follow the learner's last move, one for each move made.

    Each is shaped as a table's state is, and the last has the lesson. Raises IllegalMove.
    """
    round_ = Round.from_position(_RULES, _POSITION, random.Random(0).shuffle)
    narrator = Narrator(lang, [say(lang, f"features.guide.{n}") for n in ("you", "tutor")], LEARNER)
    states = [state_of(round_, (), narrator)]
    for move in moves:
        states = [state_of(round_, round_.apply(LEARNER, move), narrator)]
        # The tutor never catches: it waits until the learner has said "Uno".
        while round_.turn == TUTOR and not round_.exposed:
            events = round_.apply(TUTOR, _tutors_move(round_.view(TUTOR)))
            states.append(state_of(round_, events, narrator))
    states[-1]["lesson"] = _lesson(round_.view(LEARNER), narrator, len(moves) == MOST_MOVES)
    return states


def _tutors_move(view: View) -> Move:
    moves = turn_moves(view)
    by_card = {str(move.card): move for move in moves}
    return with_uno(view, next((by_card[c] for c in _TUTOR_PLAYS if c in by_card), moves[0]))


def _lesson(view: View, narrator: Narrator, enough: bool) -> dict[str, Any]:
    advice, lang = advise(view), narrator.lang
    if advice is None or enough:
        end = "won" if view.winner == LEARNER else "lost" if view.winner == TUTOR else "enough"
        return {"topic": end, "text": say(lang, f"features.guide.{end}"), "move": None}
    topic, move = _topic(view, advice.move)
    text = (
        say(lang, f"features.guide.{topic}")
        if topic
        else advice_words(advice, narrator.names, lang)
    )
    return {"topic": topic, "text": text, "move": str(move)}


def _topic(view: View, advised: Move) -> tuple[str | None, Move]:
    """What this turn has to teach, and the move that shows it. Off the path, a plain hint."""
    plays = [move for move in view.legal_moves if move.card]
    if view.exposed:
        return "forgot_uno", advised
    if view.penalty:
        return None if plays else "penalty", advised
    if not plays:
        return "pass" if view.drawn else "draw", advised
    if view.drawn:
        return "drawn", plays[0]
    if len(view.hand) <= 2:
        return "uno" if len(view.hand) == 2 else "last_card", advised
    if skips := [move for move in plays if move.cards[0].effect.skips]:
        return "skip", skips[0]
    if all(move.color for move in plays):
        return "wild", max(plays, key=lambda move: sum(c.color is move.color for c in view.hand))
    return _OPENING.get((str(view.top), str(advised))), advised
