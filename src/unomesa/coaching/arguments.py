"""Settling an argument over real cards: the engine is given the moment, and tries the play."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from unomesa.engine import Card, Cards, Color, IllegalMove, Move, Round, Rules, Side, events
from unomesa.engine.moves import CHALLENGE, DRAW, Verb
from unomesa.text import Narrator, card_help, explain, has, on_side, say

When = Literal["turn", "drawn", "off_turn"]

_TOLD = (events.Reversed, events.Skipped, events.PenaltyFaced)


@dataclass(frozen=True, slots=True)
class Argument:
    """May these cards go on that one? Whoever asks is seat 0."""

    rules: Rules
    players: int
    top: Card
    cards: Cards  # played together, in this order
    others: Cards = ()  # whatever else in the hand might matter
    color: Color | None = None  # in force, if the top card is a Wild
    penalty: int = 0
    when: When = "turn"
    last: bool = False  # the play would empty the hand
    side: Side | None = None

    @property
    def in_force(self) -> Color:
        """The colour to follow."""
        return self.top.color or self.color or Color.RED


def settle(argument: Argument, lang: str) -> tuple[bool, str]:
    """Whether the play is allowed; and what follows from it, or why not."""
    lang = on_side(lang, argument.side)
    round_ = _round_of(argument)
    try:
        happened = round_.apply(0, _move_of(argument))
    except IllegalMove as error:
        return False, explain(error.refusal, lang)
    sentences = [*_provisos(argument, lang), *_consequences(argument, round_, happened, lang)]
    return True, " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def _number(argument: Argument, *, in_force: bool) -> Card:
    """A plain card that matches the top card by its colour alone, or not at all."""
    rules, top = argument.rules, argument.top
    return next(
        card
        for card in rules.book.edition.faces
        if card.is_number and card.rank != top.rank and not rules.effect(card).moves_hands
        if (card.color is argument.in_force) == in_force
    )


def _round_of(argument: Argument) -> Round:
    """Every card that nobody has named is one that makes no difference."""
    idle, pending = _number(argument, in_force=False), argument.penalty > 0

    def whole(*cards: Card) -> list[str]:
        return [f"{card}/{idle}" if argument.side else card.text for card in cards]

    rest = () if argument.last else (*argument.others, idle, idle)
    position = {
        "hands": [whole(*argument.cards, *rest), *[whole(idle, idle)] * (argument.players - 1)],
        "draw_pile": whole(idle, idle),
        "discards": whole(argument.top),
        "color": argument.in_force,
        "side": argument.side,
        "turn": int(argument.when == "off_turn"),
        "jump_in_open": argument.when == "off_turn",
        "penalty": argument.penalty,
        "phase": "drawn" if argument.when == "drawn" and not pending else "play",
        "drawn": argument.cards[0].text,
    }
    return Round.from_position(argument.rules, position, shuffle=lambda cards: None)


def _move_of(argument: Argument) -> Move:
    effect = argument.rules.effect(argument.cards[0])
    color = argument.in_force if effect.names_color else None
    swaps = effect.names_seat and not argument.last
    return Move(Verb.PLAY, argument.cards, color, 1 if swaps else None)


def _provisos(argument: Argument, lang: str) -> Iterator[str]:
    """A yes may hang on cards that were not mentioned."""
    if not argument.last:
        holding = replace(argument, others=(*argument.others, _number(argument, in_force=True)))
        try:
            _round_of(holding).check(0, _move_of(holding))
        except IllegalMove as error:
            key = "playable" if error.code == "draw4_not_last_resort" else "color"
            colored = say(lang, f"color.{argument.in_force}.card")
            yield say(lang, f"argument.unless.{key}", colored=colored)


def _consequences(
    argument: Argument, round_: Round, happened: list[events.Event], lang: str
) -> Iterator[str]:
    card, rules, names = argument.cards[-1], argument.rules, _names(argument.players, lang)
    effect = rules.effect(card)
    if argument.last:
        yield say(lang, "argument.goes_out")
    if round_.turn is None:
        for drew in (event for event in happened if isinstance(event, events.Drew)):
            yield say(lang, "argument.last_draw", name=names[drew.seat])
        return
    has_own_words = has(f"does.rank.{card.rank}")
    if effect.moves_hands or effect.flips or effect.roulette or effect.buries or has_own_words:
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
