"""What is left to choose before a play is whole. It is read from the view's legal moves."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.engine import Cards, Move, Verb, View
from unomesa.terminal.scene import Scene


def ways_to_finish(view: View, play: Move) -> list[Move]:
    """The legal plays that begin like this one: a Wild in each colour, a 7 with each seat."""
    return [
        move
        for move in view.legal_moves
        if move.cards
        and move.cards == play.cards
        and play.color in (None, move.color)
        and play.target in (None, move.target)
    ]


def colors_to_name(view: View) -> list[Move]:
    """The moves that give the Wild on top its colour."""
    return [move for move in view.legal_moves if move.verb is Verb.COLOR]


def playable(view: View) -> Cards:
    """Each card that can be played now, once."""
    return tuple(dict.fromkeys(move.card for move in view.legal_moves if move.card))


def by_color(ways: Sequence[Move]) -> list[Move]:
    """One for each colour, if they differ in it: a swap's seat may be left to choose."""
    colors = dict.fromkeys(way.color for way in ways)
    if len(colors) < 2:
        return []
    whole = len(colors) == len(ways)
    return list(ways) if whole else [Move(Verb.PLAY, ways[0].cards, color) for color in colors]


def jump_in(scene: Scene, seat: int) -> list[Move]:
    """The ways for a seat to jump in, or else an attempt for the rules to refuse."""
    assert scene.view is not None
    return list(scene.jump_ins.get(seat) or [Move(Verb.PLAY, (scene.view.top,))])


def catch(scene: Scene, target: int | None = None) -> tuple[int, Move] | None:
    """Who at this keyboard catches whom. With nobody to catch, the rules refuse it and say why.

    Nobody catches their partner, so it is None if that is the only way to catch the target.
    """
    view, seats = scene.view, _at_hand(scene)
    if view is None or not seats:
        return None
    # Unless it names its target, a catch is taken to come from whoever has the keyboard.
    targets = [other for other in view.exposed if other != view.partner]
    attempts = [
        (seat, other)
        for seat in seats
        for other in (targets if target is None else [target])
        if other not in scene.rules.team_of(seat, view.players)
    ]
    if not attempts and target not in (None, seats[0]):
        return None
    seat, other = attempts[0] if attempts else (seats[0], seats[0])
    return seat, Move(Verb.CATCH, target=other)


def owes_uno(scene: Scene) -> int | None:
    """The seat for which an "Uno" from this keyboard would count now."""
    speakers = scene.mine if scene.seat is None else (scene.seat,)
    return next((seat for seat in speakers if scene.view and seat in scene.view.exposed), None)


def _at_hand(scene: Scene) -> list[int]:
    """The keyboard's seats that are in the round, starting with whoever is nearest to it."""
    nearest = scene.covered_for if scene.seat is None else scene.seat
    playing = [seat for seat in scene.mine if scene.view and seat not in scene.view.out]
    return sorted(playing, key=lambda seat: seat != nearest)
