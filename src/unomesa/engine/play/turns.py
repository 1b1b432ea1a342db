"""The one path by which a legal move changes a round."""

from __future__ import annotations

from functools import lru_cache

from unomesa.engine.cards import NO_EFFECT, Color, buried_by, in_order
from unomesa.engine.events import Caught, Challenged, ColorNamed, Passed, Played, SaidUno
from unomesa.engine.moves import DRAW, PASS, Move
from unomesa.engine.play import ending
from unomesa.engine.play.drawing import draw_on_turn, draw_owed, draw_penalty, draw_until_color
from unomesa.engine.play.effects import move_hands, take_effect
from unomesa.engine.play.playable import holds_color
from unomesa.engine.play.state import RoundState, Suspect

WRONG_CHALLENGE_COSTS = 2  # on top of the +4

# Building a frozen event costs a third of a move, so the common ones are built once and shared.
_played = lru_cache(maxsize=8192)(Played)
_passed = lru_cache(maxsize=32)(Passed)


def make_move(state: RoundState, seat: int, move: Move) -> None:
    """Carry out a move that `legality.why_not` has accepted."""
    if not move.is_turn_move:
        return _say_uno(state, seat) if move.target is None else _catch(state, seat, move.target)
    # A turn move ends the chance to challenge, to jump in and, as a rule, to catch.
    suspect = state.suspect
    state.phase, state.drawn, state.suspect, state.jump_in_open = "play", None, None, False
    if state.rules.catch_window == "next_move":
        state.exposed.clear()

    if move.cards:
        _play(state, seat, move)
    elif move.verb is DRAW.verb:
        _draw(state, seat)
    elif move.verb is PASS.verb:
        state.events.append(_passed(seat))
        state.turn = state.after(seat)
    elif move.color:
        _name_color(state, seat, move.color)
    elif suspect:
        _challenge(state, seat, suspect)
    for hook in state.book.after_turn_move:
        hook(state, seat, move)

    state.turn_moves += 1
    if not state.hands[seat] or state.out or state.turn_moves >= ending.MAX_TURN_MOVES:
        ending.settle(state, seat)


def _play(state: RoundState, seat: int, move: Move) -> None:
    hand, cards = state.hands[seat], move.cards
    effect = state.book.effects[top := cards[-1]]
    if effect.buries:
        cards = (*buried_by(top, hand), top)
    elif len(cards) > 1:
        effect = state.book.effect_of_several(cards)
    state.discard(seat, cards)
    if top.is_wild_draw and state.rules.draw4 == "challenge" and not state.penalty:
        state.suspect = Suspect(seat, holds_color(hand, state.color), in_order(hand))
    state.color = move.color or top.color

    owes_uno = len(hand) == 1 and not effect.moves_hands
    said_uno = owes_uno and move.uno
    state.events.append(_played(seat, cards, state.color, said_uno, seat != state.turn))
    if owes_uno and not said_uno:
        state.exposed.add(seat)
    if effect is NO_EFFECT:  # most cards
        state.turn = state.after(seat)
        return
    take_effect(state, seat, top, effect)
    if effect.moves_hands and hand:
        move_hands(state, seat, effect, move.target)
    state.book.after_effect(state, seat, top)


def _draw(state: RoundState, seat: int) -> None:
    if state.penalty:
        draw_penalty(state, seat, "penalty")
        _settle_penalty(state, seat)
    elif card := draw_on_turn(state, seat):
        # Always a play-or-pass step, so that nobody can tell whether the card was playable.
        state.phase, state.drawn = "drawn", card
    else:
        state.turn = state.after(seat)


def _settle_penalty(state: RoundState, victim: int) -> None:
    if state.rules.draw4_skips or not (state.penalty_card and state.penalty_card.is_wild):
        state.turn = state.after(victim)
    state.penalty, state.penalty_card = 0, None


def _challenge(state: RoundState, seat: int, suspect: Suspect) -> None:
    state.events.append(Challenged(seat, suspect.seat, suspect.bluff, suspect.hand))
    if suspect.bluff:
        draw_penalty(state, suspect.seat, "bluff")
        state.penalty, state.penalty_card = 0, None
    else:
        draw_penalty(state, seat, "challenge", WRONG_CHALLENGE_COSTS)
        _settle_penalty(state, seat)


def _name_color(state: RoundState, seat: int, color: Color) -> None:
    state.color = color
    state.events.append(ColorNamed(seat, color))
    if state.discards[-1].effect.roulette:
        draw_until_color(state, seat, "roulette")
    if state.color_ends_turn:
        state.turn, state.color_ends_turn = state.after(seat), False


def _say_uno(state: RoundState, seat: int) -> None:
    state.exposed.remove(seat)
    state.events.append(SaidUno(seat))


def _catch(state: RoundState, catcher: int, seat: int) -> None:
    state.exposed.remove(seat)
    state.events.append(Caught(seat, catcher))
    if state.rules.uno_penalty:
        draw_owed(state, seat, state.rules.uno_penalty, "caught")
