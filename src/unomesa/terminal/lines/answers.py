"""From a typed line to a move. The rules, not this file, say whether the move is allowed."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from unomesa.engine import Cards, Move, Verb, View
from unomesa.terminal import choices
from unomesa.terminal.lines.questions import Question
from unomesa.terminal.typed import Typed
from unomesa.terminal.words import Word

_VERBS = {Word.DRAW: Verb.DRAW, Word.PASS: Verb.PASS, Word.CHALLENGE: Verb.CHALLENGE}


class Meanings(NamedTuple):
    """The moves that a line could mean. The player is asked which, unless it is `clear`."""

    moves: list[Move]
    clear: bool = False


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
        if typed.word in (Word.GO_ON, Word.NO):
            return play
        if typed.cards:
            return play.followed_by(*typed.cards)
        named = [m for m in moves if m != play and typed.color and m.cards[-1].color is typed.color]
        named = named or [m for m in moves if m != play and m.cards[-1].rank == typed.rank]
        return named[0] if len(named) == 1 else None
    if typed.cards:
        return None
    named = [m for m in moves if typed.color in (None, m.color) and typed.seat in (None, m.target)]
    return named[0] if len(named) == 1 else None


def meanings(typed: Typed, view: View, question: Question | None) -> Meanings:
    """What a line that is not simply a number from the list could mean."""
    if typed.word is Word.DRAW and typed.rank:
        return _draw_or_its_card(typed, view)
    if typed.word in _VERBS:
        return Meanings([Move(_VERBS[typed.word])], clear=True)
    if question and question.play:  # "rojo uno" is a colour and a call here, and not a red 1
        return Meanings([])
    if typed.rank:
        held = _held(typed, view)
        listed = _listed(question, typed.choice)
        moves = list(dict.fromkeys([*held, *listed]))
        return Meanings(moves, clear=len(moves) == 1 and bool(moves[0].cards))
    if not typed.cards:
        return Meanings([Move(Verb.COLOR, color=typed.color)] if typed.color else [], clear=True)
    first = typed.cards[0]
    if len(typed.cards) == 1 and first.is_number and first not in view.hand:
        # "3 azul" without a blue 3 in the hand, where choice 3 is a Wild.
        for option in _listed(question, int(first.rank)):
            if option.card and option.card.effect.names_color:
                return Meanings([replace(option, color=first.color)])
    return Meanings(_play(typed.cards, typed), clear=True)


def _draw_or_its_card(typed: Typed, view: View) -> Meanings:
    """To "draw two" takes a penalty of two, and names the card that answers one."""
    cards = _held(typed, view)
    owed = typed.rank == f"+{view.penalty or 1}"
    return Meanings([*cards, Move(Verb.DRAW)], clear=owed and not cards)


def _held(typed: Typed, view: View) -> list[Move]:
    """The cards of that rank that can be played; or else one, for the rules to say why not."""
    held = [card for card in view.hand if card.rank == typed.rank]
    meant = [card for card in choices.playable(view) if card in held] or held[:1]
    return [move for card in meant for move in _play((card,), typed)]


def _listed(question: Question | None, number: int | None) -> list[Move]:
    option = question.option(number) if question and number else None
    return [option] if isinstance(option, Move) else []


def _play(cards: Cards, typed: Typed) -> list[Move]:
    try:
        return [Move(Verb.PLAY, cards, typed.color, typed.seat)]
    except ValueError:  # it names a player or a colour, and that card cannot
        return []
