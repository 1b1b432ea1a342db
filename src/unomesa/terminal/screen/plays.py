"""Putting a play together with pickers. Nothing is sent until it is whole, so Escape is free."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from unomesa.engine import Card, Move, View
from unomesa.terminal import choices
from unomesa.terminal.scene import Scene
from unomesa.terminal.screen.dialogs import Pick, Picker
from unomesa.terminal.screen.faces import badge, look
from unomesa.terminal.sentences import Sentences


@dataclass(frozen=True, slots=True)
class Plays:
    """For one scene: `ask` opens a picker, and `send` makes the move."""

    say: Sentences
    scene: Scene
    view: View
    ask: Callable[[Picker], object]
    send: Callable[[int, Move], object]

    def choose(self, seat: int, ways: Sequence[Move]) -> None:
        """Make one of these moves, asking which if they differ in colour or in whom they name."""
        if len(ways) == 1:
            self._offer_more(seat, ways[0])
        elif colors := choices.by_color(ways):
            held = [sum(card.color is way.color for card in self.view.hand) for way in colors]
            picks = [self._color(seat, ways, *pair) for pair in zip(colors, held, strict=True)]
            self._ask("ask.color", picks, first=held.index(max(held)))
        else:
            labels = (Text(self.say.way(self.scene, way)) for way in ways)
            sends = (partial(self.send, seat, way) for way in ways)
            self._ask("ask.swap", list(map(Pick, labels, sends)))

    def jump_in(self) -> None:
        """Play the top card's twin out of turn, asking whose it is if several could."""
        seats = list(self.scene.jump_ins)
        jumps = [partial(self.choose, seat, choices.jump_in(self.scene, seat)) for seat in seats]
        if len(seats) == 1:
            jumps[0]()
        elif seats:
            names = (Text(self.scene.names[seat]) for seat in seats)
            self._ask("ask.jumper", list(map(Pick, names, jumps)))

    def _color(self, seat: int, ways: Sequence[Move], way: Move, held: int) -> Pick:
        assert way.color is not None
        name, colors = self.say.color(way.color), look(self.view.side)
        label = Text.assemble(
            (f" {colors.shapes[way.color]} {name.capitalize():<9}", colors.paint[way.color]),
            f" {self.say('ask.color.held', count=held)}",
        )
        # Azul and amarillo share an initial, so each language names its own keys.
        key = self.say(f"key.{way.color}")
        place = label.plain.lower().index(key)
        label.stylize("underline", place, place + 1)
        left = [other for other in ways if other.color is way.color]
        return Pick(label, partial(self.choose, seat, left), key)

    def _offer_more(self, seat: int, play: Move) -> None:
        more = self.view.may_follow(play.cards) if seat == self.view.seat else ()
        if not more:
            self.send(seat, play)
            return
        enough = Text.assemble(self.say("ask.more.play"), *map(self._face, play.cards))
        picks = [Pick(enough, partial(self.send, seat, play))]
        for card in more:
            label = Text.assemble(
                self.say("ask.more.add", card=self.say.card(card)), self._face(card)
            )
            picks.append(Pick(label, partial(self._offer_more, seat, play.followed_by(card))))
        self._ask("ask.more", picks)

    def _ask(self, title: str, picks: Sequence[Pick], first: int = 0) -> None:
        self.ask(Picker(self.say(title), self.say("ask.cancel"), picks, first))

    def _face(self, card: Card) -> Text:
        side = self.view.side
        return Text.assemble(" ", (f" {badge(card, side)} ", look(side).paint[card.color]))
