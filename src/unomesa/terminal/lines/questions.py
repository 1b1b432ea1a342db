"""What the line mode asks, with its numbered answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from unomesa.engine import Move, Verb, View
from unomesa.engine.events import Played
from unomesa.terminal import choices
from unomesa.terminal.scene import Offer, Scene
from unomesa.terminal.sentences import Sentences


@dataclass(frozen=True, slots=True)
class Question:
    """`seat` is who its moves are for."""

    words: str
    options: Sequence[tuple[str, Move | Offer]] = ()
    seat: int | None = None
    play: Move | None = None  # the play that it completes

    def __str__(self) -> str:
        listed = (f"{number}) {label}" for number, (label, _) in enumerate(self.options, 1))
        return f"{self.words} {', '.join(listed)}".strip()

    def option(self, number: int) -> Move | Offer | None:
        """The answer with this number."""
        return self.options[number - 1][1] if 1 <= number <= len(self.options) else None


def turn(say: Sentences, scene: Scene, view: View) -> Question:
    """Each playable card once, and then the other turn moves."""
    plays = [Move(Verb.PLAY, (card,)) for card in choices.playable(view)]
    others = [move for move in view.legal_moves if move.is_turn_move and not move.cards]
    words = f"{scene.names[view.turn or 0]}: {scene.prompt}" if scene.shared else scene.prompt
    return Question(words, [(say.move(move, view), move) for move in plays + others], view.seat)


def which_meant(say: Sentences, view: View, moves: Sequence[Move]) -> Question:
    """When a line could mean more than one move, or perhaps none of them."""
    return Question(say("ask.meant"), [(say.move(move, view), move) for move in moves], view.seat)


def which_way(say: Sentences, scene: Scene, seat: int, ways: Sequence[Move]) -> Question:
    """The colour of a Wild, or whom to swap with."""
    colors = [(say.color(way.color), way) for way in choices.by_color(ways) if way.color]
    options = colors or [(say.way(scene, way), way) for way in ways]
    words = say("ask.color" if colors else "ask.swap")
    return Question(words, options, seat, Move(Verb.PLAY, ways[0].cards))


def more_cards(say: Sentences, view: View, play: Move) -> Question:
    """Where several cards may go together: stop here, or add another."""
    more = [
        (say("ask.more.add", card=say.card(card)), play.followed_by(card))
        for card in view.may_follow(play.cards)
    ]
    enough = say("ask.more.enough", cards=say.cards(play.cards)), play
    return Question(say("ask.more"), [enough, *more], view.seat, play)


def jump_in(say: Sentences, scene: Scene) -> Question | None:
    """If the hand on show can be played out of turn."""
    if scene.view is None or scene.seat is None or not scene.jump_ins.get(scene.seat):
        return None
    return Question(say("lines.jump", card=say.card(scene.view.top)))


def pause(say: Sentences, scene: Scene, played: Played) -> Question | None:
    """A moment to speak up after a play. It must not depend on a lapse, or on a covered hand."""
    view = scene.view
    if view is None or scene.status != "playing" or set(scene.mine) <= set(view.out):
        return None
    own, count = scene.you == played.seat, view.counts[played.seat]
    anyone_might_jump = scene.seat is None and scene.jump_ins and view.jump_in_open
    if not anyone_might_jump and (count > 1 or (own and played.uno)):
        return None
    key = "lines.pause.you" if own else "lines.pause"
    return Question(say(key, name=scene.names[played.seat], count=count))


def menu(say: Sentences, offers: Sequence[Offer]) -> Question:
    """What is on offer that is not a move."""
    return Question(say("ask.menu"), [(offer.label, offer) for offer in offers])
