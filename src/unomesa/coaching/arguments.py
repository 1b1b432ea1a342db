"""Settling an argument over real cards: the engine plays up to the moment, and tries the play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from unomesa.coaching.lead_up import Pile, Position, reach
from unomesa.engine import Cards, IllegalMove, Round, events
from unomesa.engine.cards import buried_by
from unomesa.engine.moves import CHALLENGE, DRAW
from unomesa.engine.refusals import Code
from unomesa.text import Narrator, card_help, card_name, explain, has, on_side, say

When = Literal["turn", "drawn", "off_turn"]

_TOLD = (events.Reversed, events.Skipped, events.PenaltyFaced)
_PROVISOS = {
    Code.DRAW4_NOT_LAST_RESORT: "playable",
    Code.DRAW4_HAS_COLOR: "color",
    Code.COLOR_FIRST: "color",
}


@dataclass(frozen=True, slots=True)
class Argument:
    """May these cards go on that pile? Whoever asks is seat 0."""

    pile: Pile
    cards: Cards  # played together, in this order
    others: Cards = ()  # whatever else in the hand might matter
    when: When = "turn"
    last: bool = False  # the play would empty the hand

    @property
    def hand(self) -> Cards:
        """With a card that makes no difference, if the play must leave one."""
        first = self.cards[0]
        buried = tuple(buried_by(first, [first, *self.others]))
        if not self.last:
            spare = [self.pile.idle(first.color)] if len(buried) == len(self.others) else []
            return (*self.cards, *self.others, *spare)
        if self.when == "drawn" and first.effect.buries and not buried:
            buried = (self.pile.number(first.color),)  # they held something before they drew
        return (*self.cards, *buried)


class _Unreachable(Exception):
    """No play leads to the chance to make this one. It holds the name of the sentence."""


def settle(argument: Argument, lang: str) -> tuple[bool, str]:
    """Whether the play is allowed; and what follows from it, or why not."""
    pile = argument.pile
    lang, top = on_side(lang, pile.side), pile.top
    named = Counter((top, *argument.cards, *(() if argument.last else argument.others)))
    for card in named - pile.deck:
        key = "argument.never.copies" if pile.deck[card] else "argument.never.side"
        return False, say(lang, key, card=card_name(card, lang), count=pile.deck[card])
    if (reached := reach(pile)) is None:
        return False, say(lang, "argument.never.penalty", number=pile.penalty)
    position, drawing = reached
    try:
        round_, happened = _tried(argument, position)
    except _Unreachable as never:
        return False, say(lang, f"argument.never.{never}")
    except IllegalMove as error:
        allowed, sentences = False, [explain(error.refusal, lang)]
    else:
        allowed, sentences = True, list(_provisos(argument, position, lang))
        sentences += _consequences(argument, round_, happened, lang)
    if drawing and drawing is not top:  # the penalty has been passed on, and its card is covered
        sentences.append(say(lang, "argument.assumes", card=card_name(drawing, lang)))
    return allowed, " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def _tried(argument: Argument, position: Position) -> tuple[Round, list[events.Event]]:
    """Make the play, after the draw that it may follow."""
    pile, hand = argument.pile, argument.hand
    if position["phase"] == "color" and argument.when != "off_turn":
        raise _Unreachable("roulette")
    if argument.when != "drawn":
        round_ = pile.deal(position | {"turn": int(argument.when == "off_turn")}, hand)
    elif len(hand) == 1:
        raise _Unreachable("drawn_last")
    else:
        round_ = pile.deal(position, hand[1:], draw_pile=hand[:1])
        round_.apply(0, DRAW)
        if round_.turn != 0:
            raise _Unreachable("drew_penalty" if pile.penalty else "drew")
    return round_, round_.apply(0, pile.play(argument.cards, last=len(hand) == 1))


def _provisos(argument: Argument, position: Position, lang: str) -> Iterator[str]:
    """A yes may hang on cards that were not mentioned."""
    pile = argument.pile
    if not argument.last:
        try:
            _tried(replace(argument, others=(*argument.others, pile.number(pile.color))), position)
        except _Unreachable:  # one more card would have knocked them out
            return
        except IllegalMove as error:
            if key := _PROVISOS.get(error.refusal.code):
                colored = say(lang, f"color.{pile.color}.card")
                yield say(lang, f"argument.unless.{key}", colored=colored)


def _consequences(
    argument: Argument, round_: Round, happened: list[events.Event], lang: str
) -> Iterator[str]:
    card, rules, names = argument.cards[-1], argument.pile.rules, _names(round_.players, lang)
    effect = rules.effect(card)
    if argument.last:
        yield say(lang, "argument.goes_out")
    if round_.turn is None:
        if effect.flips:
            yield say(lang, "argument.last_flip")
        for drew in (event for event in happened if isinstance(event, events.Drew)):
            yield say(lang, "argument.last_draw", name=names[drew.seat])
        return
    has_own_words = has(f"does.rank.{card.rank}")
    hangs_on_a_choice = effect.roulette or effect.until_color
    moves_cards = effect.flips or effect.buries or (effect.moves_hands and not argument.last)
    if hangs_on_a_choice or moves_cards or has_own_words:
        yield card_help(card, rules, lang)
        return
    if effect.names_color:
        yield say(lang, "does.name_color")
    narrator = Narrator(lang, names, you=0)
    yield from (narrator.tell(event) for event in happened if isinstance(event, _TOLD))
    yield from _what_next(round_, names, lang)


def _what_next(round_: Round, names: list[str], lang: str) -> Iterator[str]:
    turn = round_.turn
    assert turn is not None
    if not round_.view(None).penalty:
        yield say(lang, "argument.turn.you" if turn == 0 else "argument.turn", name=names[turn])
    elif turn != 0:
        may_challenge = CHALLENGE in round_.legal_moves(turn)
        round_.apply(turn, DRAW)
        yield say(lang, "argument.draws_and_plays" if round_.turn == turn else "argument.draws")
        if may_challenge:
            yield say(lang, "does.challenge")


def _names(players: int, lang: str) -> list[str]:
    """Each seat, as seen from the one that asks."""
    if players == 2:
        return ["", say(lang, "argument.seat.other")]
    places = {2: "second", 1: "next", players - 1: "before"}
    return [say(lang, f"argument.seat.{places.get(seat, 'later')}") for seat in range(players)]
