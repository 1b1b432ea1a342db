"""The hand: sorted, fanned to fit, with the playable cards standing up."""

from __future__ import annotations

from math import ceil

from rich.style import Style
from textual.geometry import Region

from unomesa.engine import Card, Cards, View
from unomesa.terminal.screen.canvas import Canvas, Painted
from unomesa.terminal.screen.faces import LARGE, SMALL, TINY, CardSize, paint_back, paint_card

_NARROWEST = 4  # cells of an overlapped card that still show its corner and its shape
_POINTER = Style(color="#ffffff", bold=True)


class Hand(Painted):
    """Shows a view's hand with a cursor on one card, or some cards face down."""

    def __init__(self) -> None:
        super().__init__()
        self.cursor = 0
        self._view: View | None = None
        self._covered = 0

    @property
    def cards(self) -> Cards:
        """The cards that are face up."""
        return self._view.hand if self._view else ()

    @property
    def card(self) -> Card | None:
        """The card under the cursor."""
        return self.cards[self.cursor] if self.cards else None

    def show(self, view: View | None, covered: int = 0) -> None:
        """The cursor stays on its card, or goes to one that can be played."""
        before, chosen = self._playable(), self.card
        self._view, self._covered = view, covered
        if chosen in self.cards and self.cards[min(self.cursor, len(self.cards) - 1)] is not chosen:
            self.cursor = self.cards.index(chosen)
        self.cursor = max(0, min(self.cursor, len(self.cards) - 1))
        if view and view.drawn in self.cards:
            self.cursor = self.cards.index(view.drawn)
        elif (now := self._playable()) and now != before and self.cursor not in now:
            self.cursor = now[0]
        self.repaint()

    def move(self, step: int, *, playable_only: bool = False) -> None:
        """Move the cursor one card on or back, around the ends."""
        stops = (self._playable() if playable_only else []) or list(range(len(self.cards)))
        if stops:
            self.point_at(
                min(stops, key=lambda at: ((at - self.cursor) * step - 1) % len(self.cards))
            )

    def point_at(self, place: int) -> None:
        """Put the cursor on a card."""
        self.cursor = place
        self.repaint()

    def _playable(self) -> list[int]:
        why_not = self._view.why_not if self._view else ()
        return [place for place, reason in enumerate(why_not) if reason is None]

    def paint(self, canvas: Canvas) -> None:
        count = len(self.cards) or self._covered
        if not count:
            return
        size, per_row = _fit(count, canvas.width, canvas.height)
        rows, row_height = ceil(count / per_row), size.height + 1
        shown = min(rows, max(1, canvas.height // row_height))
        first = min(self.cursor // per_row, rows - shown)
        step = min(size.width + 1, (canvas.width - size.width) // max(per_row - 1, 1))
        left = (canvas.width - size.width - step * (per_row - 1)) // 2
        top = max(0, canvas.height - shown * row_height) // 2
        for place in range(first * per_row, min(count, (first + shown) * per_row)):
            row, column = divmod(place, per_row)
            x, y = left + column * step, top + (row - first) * row_height + 1
            if self.cards:
                self._paint_held(canvas, x, y, size, place)
            else:
                paint_back(canvas, x, y, size)
                canvas.target(Region(x, y, *size), "enter")
        self._paint_overflow(canvas, first * per_row, count - (first + shown) * per_row)

    def _paint_held(self, canvas: Canvas, x: int, y: int, size: CardSize, place: int) -> None:
        assert self._view is not None
        stands = self._view.why_not[place] is None
        shaded = self._view.turn == self._view.seat and not stands
        chosen = place == self.cursor
        card, side = self.cards[place], self._view.side
        paint_card(canvas, x, y - stands, size, card, side=side, chosen=chosen, shaded=shaded)
        canvas.target(Region(x, y - stands, *size), f"card({place})")
        if chosen:  # in the row that the card leaves free
            pointer = ("▲" if stands else "▼") * 3
            canvas.centre(
                x + size.width // 2, y + size.height - 1 if stands else y - 1, pointer, _POINTER
            )

    def _paint_overflow(self, canvas: Canvas, above: int, below: int) -> None:
        edges = (
            (above, "↑", 0, above - 1),
            (below, "↓", canvas.height - 1, len(self.cards) - below),
        )
        for hidden, arrow, y, nearest in edges:
            if hidden > 0 and self.cards:
                label = f" {arrow} +{hidden} "
                canvas.write(canvas.width - len(label), y, label, Style(reverse=True, bold=True))
                canvas.target(
                    Region(canvas.width - len(label), y, len(label), 1), f"point({nearest})"
                )


def _fit(count: int, width: int, height: int) -> tuple[CardSize, int]:
    """The largest cards with which the whole hand shows, and how many go in a row."""
    for size, narrowest in ((LARGE, LARGE.width - 2), (SMALL, _NARROWEST), (TINY, _NARROWEST)):
        most = max(1, (width - size.width) // narrowest + 1)
        rows = ceil(count / most)
        if rows * (size.height + 1) <= height:
            return size, ceil(count / rows)
    return TINY, most
