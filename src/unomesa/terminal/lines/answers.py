"""From a typed line to a move. The rules, not this file, say whether the move is allowed."""

from __future__ import annotations

from dataclasses import replace

from unomesa.engine import Card, Move, Verb, View
from unomesa.terminal import choices
from unomesa.terminal.lines.questions import Question
from unomesa.terminal.typed import Typed
from unomesa.terminal.words import Word

_VERBS = {Word.DRAW: Verb.DRAW, Word.PASS: Verb.PASS, Word.CHALLENGE: Verb.CHALLENGE}


def is_turn_request(typed: Typed) -> bool:
    """Whether it is meant for a prompt that asks for a move."""
    parts = typed.cards or typed.rank or typed.color or typed.choice is not None
    return typed.word in _VERBS or bool(parts)


def completion(typed: Typed, question: Question) -> Move | None:
    """The answer to a question about a play, given by name: a colour, a player or more cards."""
    play = question.play
    if play is None:
        return None
    moves = [move for _, move in question.options if isinstance(move, Move)]
    if play in moves:  # asked for more cards, where stopping is an answer too
        added = typed.cards or (typed.color and (Card.parse(typed.color + play.cards[0].rank),))
        return play if typed.word is Word.GO_ON else play.followed_by(*added) if added else None
    named = (move for move in moves if (move.color, move.target) == (typed.color, typed.seat))
    return next(named, None)


def move_for(typed: Typed, view: View, question: Question | None) -> Move | None:
    """The move that was spelt out, if it names just one."""
    if typed.word in _VERBS:
        return Move(_VERBS[typed.word])
    if typed.rank:
        held = {card for card in view.hand if card.rank == typed.rank}
        meant = held & set(choices.playable(view)) or held
        typed = replace(typed, cards=tuple(meant) if len(meant) == 1 else ())
    if not typed.cards:
        return Move(Verb.COLOR, color=typed.color) if typed.color and not typed.rank else None
    first = typed.cards[0]
    if question and len(typed.cards) == 1 and first.is_number and first not in view.hand:
        # "3 azul" without a blue 3 in the hand, where choice 3 is a Wild.
        option = question.option(int(first.rank))
        if isinstance(option, Move) and option.card and option.card.is_wild:
            return replace(option, color=first.color)
    try:
        return Move(Verb.PLAY, typed.cards, typed.color, typed.seat)
    except ValueError:  # it names a player, and is not a 7
        return None
