"""The table: the players around a track whose arrows show the direction, and the piles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Offset, Region
from textual.reactive import var

from unomesa.engine import Card, Cards, Event, Side, View, events
from unomesa.engine.cards import other_side
from unomesa.terminal.scene import Scene
from unomesa.terminal.screen.canvas import Canvas, Painted, clipped
from unomesa.terminal.screen.faces import (
    BACK,
    HUGE,
    LARGE,
    SMALL,
    TINY,
    badge,
    frame,
    look,
    paint_back,
    paint_card,
)
from unomesa.terminal.screen.seats import CHIP, PLATE, seating
from unomesa.terminal.sentences import Sentences

FLIGHT_SECONDS = 0.35

_SEAT = Style(color="#e6edf3", bgcolor="#10241b")
_ON_TURN = Style(color="#10241b", bgcolor="#f2f2e6", bold=True)
_OUT = Style(color="#8b9a92", bgcolor="#10241b", italic=True)
_ALARM = Style(color="#1b1b1b", bgcolor="#ff9f43", bold=True)
_CAPTION = Style(color="#c6dccf")
_BOLD = Style(bold=True)


class Flight(NamedTuple):
    """A card on its way between two places: seats, `pile` or `discards`."""

    card: Card | None  # None: face down
    start: int | str
    end: int | str


class Felt(Painted):
    """Draws a scene's view."""

    flown = var(1.0)  # how far along the flights are

    def __init__(self, sentences: Sentences) -> None:
        super().__init__()
        self._say = sentences
        self._scene: Scene | None = None
        self._flights: list[Flight] = []
        self._places: dict[int | str, Offset] = {}

    def show(self, scene: Scene, happened: Iterable[Event] = ()) -> None:
        """Show the scene, with cards flying for what has just happened."""
        self._scene, self._say = scene, self._say.on(scene.side)
        self.set_class(scene.side == "dark", "dark")
        if scene.view and (flights := [f for e in happened for f in _flights(e, scene.view)]):
            self._flights, self.flown = flights, 0.0
            self.animate("flown", 1.0, duration=FLIGHT_SECONDS, easing="out_quad", level="basic")
        self.repaint()

    def watch_flown(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not self._scene or not (view := self._scene.view):
            return
        scene = self._scene
        # On a shared keyboard nobody sits at the bottom, so the table does not spin between turns.
        me = None if scene.shared else view.seat
        first = 0 if me is None else me + 1
        others = [(first + n) % view.players for n in range(view.players - (me is not None))]
        places, track, middle = seating(len(others), self.size)
        if view.rules.clockwise:
            others.reverse()
        _paint_track(canvas, track, view)
        for seat, place in zip(others, places, strict=True):
            self._paint_seat(canvas, scene, view, seat, place)
        if me is not None:
            width = min(28, track.width - 10)
            place = Region((canvas.width - width) // 2, canvas.height - 1, width, 1)
            self._paint_seat(canvas, scene, view, me, place)
        self._paint_piles(canvas, view, middle)
        for flight in self._flights if self.flown < 1 else ():
            if not {flight.start, flight.end} <= self._places.keys():
                continue  # a recap can reach back to a match with more seats
            x, y = self._places[flight.start].blend(self._places[flight.end], self.flown)
            if flight.card:
                paint_card(canvas, x - 3, y - 2, SMALL, flight.card, side=view.side)
            else:
                paint_back(canvas, x - 2, y - 1, TINY)

    def _paint_seat(self, canvas: Canvas, scene: Scene, view: View, seat: int, at: Region) -> None:
        player, count, on_turn = scene.players[seat], view.counts[seat], seat == view.turn
        style = _OUT if seat in view.out else _ON_TURN if on_turn else _SEAT
        team = self._say.team_letter(scene, seat)
        name = f"{'▶' if on_turn else ''}{f'[{team}]' if team else ''}{player.name}"
        tally = _mark(view, seat) if seat in view.out else "1!" if count == 1 else str(count)
        tally_style = _ALARM if count == 1 else style + _BOLD
        self._places[seat] = at.offset + Offset(at.width // 2, at.height // 2)
        if count == 1 and seat != view.seat:
            canvas.target(at, f"catch({seat})")
        if at.height == CHIP.height:
            if at.width > CHIP.width:
                name += " · " + self._say("points", count=player.score)
            name = clipped(
                ("…" if player.away else "~" * player.slow) + name, at.width - len(tally) - 3
            )
            canvas.write(at.x, at.y, set_cell_size(f" {name}", at.width), style)
            canvas.write(at.right - len(tally) - 1, at.y, tally, tally_style)
            return
        canvas.stamp(at.x, at.y, frame(*at.size, heavy=on_turn), style)
        canvas.write(at.x + 1, at.y, f" {clipped(name, at.width - 4)} ", style + _BOLD)
        score = f" {self._say('points', count=player.score)} "
        canvas.write(at.right - 1 - len(score), at.bottom - 1, score, style)
        line, room = at.y + at.height // 2, at.width - 8
        canvas.write(at.right - 2 - len(tally), line, tally, tally_style)
        if seat in view.out or player.away:
            note = self._say.absence(view, seat) if seat in view.out else self._say("seat.away")
            canvas.write(at.x + 2, line, clipped(note, room + 1), style)
        elif view.backs and view.backs[seat]:
            inside = Region(at.x + 1, at.y + 1, at.width - 5, at.height - 2)
            _paint_backs(canvas, inside, view.backs[seat], other_side(view.side))
        elif player.slow:
            canvas.write(at.x + 2, line, clipped(self._say("seat.slow"), room + 1), style)
        elif at.size == PLATE:
            shown = min(count, room - 3)
            for place in range(shown):
                step = 2 if 2 * shown + 2 <= room else 1
                canvas.stamp(at.x + 2 + place * step, at.y + 1, frame(4, 3, fill="░"), BACK)
        else:
            canvas.write(at.x + 2, line, "▮" * min(count, room), style)

    def _paint_piles(self, canvas: Canvas, view: View, middle: Region) -> None:
        top = HUGE if middle.width >= 2 * HUGE.width and middle.height > HUGE.height + 2 else LARGE
        pile = LARGE if middle.width >= 2 * LARGE.width + 3 else SMALL
        gap = 3 if middle.width >= 30 else 1
        x = middle.x + (middle.width - pile.width - gap - top.width) // 2
        y = middle.y + max(0, middle.height - top.height - 1) // 2
        pile_at = Region(x, y + (top.height - pile.height) // 2, *pile)
        top_at = Region(pile_at.right + gap, y, *top)
        self._places["pile"], self._places["discards"] = (
            at.offset + Offset(at.width // 2, at.height // 2) for at in (pile_at, top_at)
        )
        caption = self._say("pile")
        if view.pile_back:
            paint_card(
                canvas,
                *pile_at.offset,
                pile,
                view.pile_back,
                side=other_side(view.side),
                shaded=True,
            )
            caption += f" {view.pile_count}"
        elif view.pile_count:
            paint_back(canvas, *pile_at.offset, pile)
        else:
            canvas.stamp(*pile_at.offset, frame(*pile), _CAPTION)
        if not view.pile_back:
            canvas.centre(*self._places["pile"], f"{view.pile_count:^5}", BACK + _BOLD)
        canvas.centre(self._places["pile"].x, pile_at.bottom, caption, _CAPTION)
        canvas.target(pile_at, "draw_or_pass")
        paint_card(canvas, *top_at.offset, top, view.top, side=view.side, named=view.color)
        colors = look(view.side)
        if view.color:
            color = f" {colors.shapes[view.color]} {self._say.color(view.color).upper()} "
            canvas.centre(
                self._places["discards"].x, top_at.bottom, color, colors.ink[view.color] + _BOLD
            )
        if view.penalty:
            count = f"→ {colors.shapes[view.penalty_color]}" if view.penalty_color else view.penalty
            penalty = f" {self._say('penalty', count=count)} "
            canvas.centre(self._places["discards"].x, top_at.y, penalty, _ALARM)


def _mark(view: View, seat: int) -> str:
    if seat in view.finished:
        return f"#{view.finished.index(seat) + 1}"
    return "KO" if seat in view.knocked_out else "—"


def _paint_backs(canvas: Canvas, at: Region, backs: Cards, side: Side) -> None:
    """As many as fit, the Wilds first. The page of backs has them all."""
    x, y = at.offset
    for card in reversed(backs):
        face = badge(card, side)
        if x + cell_len(face) >= at.right:
            if y + 1 == at.bottom:
                return canvas.write(x, y, "…", _SEAT)
            x, y = at.x, y + 1
        canvas.write(x, y, face, look(side).paint[card.color])
        x += cell_len(face)


def _paint_track(canvas: Canvas, track: Region, view: View) -> None:
    ink = look(view.side).ink[view.color]
    canvas.stamp(*track.offset, frame(*track.size), ink)
    right, up, left, down = "▶▲◀▼" if (view.direction > 0) != view.rules.clockwise else "◀▼▶▲"
    for x in range(track.x + 2, track.right - 1, 4):
        canvas.write(x, track.bottom - 1, right, ink)
        canvas.write(x, track.y, left, ink)
    for y in range(track.bottom - 2, track.y, -2):
        canvas.write(track.right - 1, y, up, ink)
        canvas.write(track.x, y, down, ink)


def _flights(event: Event, view: View) -> list[Flight]:
    match event:
        case events.Played(seat=seat, cards=cards):
            return [Flight(cards[-1], seat, "discards")]
        case events.Drew(seat=seat, count=count) if count:
            return [Flight(None, "pile", seat)]
        case events.HandsSwapped(seat=seat, other=other):
            return [Flight(None, seat, other), Flight(None, other, seat)]
        case events.HandsShuffled(counts=counts):
            return [Flight(None, "discards", seat) for seat, count in enumerate(counts) if count]
        case events.KnockedOut(seat=seat):
            return [Flight(None, seat, "pile")]
        case events.HandsPassed(direction=direction):
            seats = (seat for seat in range(view.players) if seat not in view.out)
            return [Flight(None, seat, view.next_seat(seat, direction)) for seat in seats]
    return []
