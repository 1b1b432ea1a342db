"""A grid of cells to paint overlapping things on, and a widget that shows one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


def clipped(words: str, width: int) -> str:
    """At most `width` cells of the text, with an ellipsis where it was cut."""
    return words if cell_len(words) <= width else set_cell_size(words, max(width - 1, 0)) + "…"


class Canvas:
    """Later paint covers earlier paint, and what falls outside is dropped."""

    def __init__(self, width: int, height: int, ground: Style) -> None:
        self.width, self.height = width, height
        self._ground = ground
        # A wide character's second cell holds the empty string.
        self._rows = [[(" ", ground)] * width for _ in range(height)]
        self._targets: list[tuple[Region, str]] = []

    def write(self, x: int, y: int, words: str, style: Style) -> None:
        """Paint one line of text."""
        if not 0 <= y < self.height:
            return
        row, style = self._rows[y], self._ground + style
        for start, end, cells in split_graphemes(words)[0]:
            if cells and 0 <= x <= self.width - cells:
                if not row[x][0]:
                    row[x - 1] = (" ", row[x - 1][1])
                if x + cells < self.width and not row[x + cells][0]:
                    row[x + cells] = (" ", row[x + cells][1])
                row[x : x + cells] = [(words[start:end], style), ("", style)][:cells]
            x += cells

    def centre(self, middle: int, y: int, words: str, style: Style) -> None:
        """Paint one line of text around a column."""
        self.write(middle - cell_len(words) // 2, y, words, style)

    def stamp(self, x: int, y: int, lines: Sequence[str], style: Style) -> None:
        """Paint several lines, one under another."""
        for down, line in enumerate(lines):
            self.write(x, y + down, line, style)

    def target(self, region: Region, action: str) -> None:
        """Make a click in the region run an action of the app."""
        self._targets.append((region, action))

    def action_at(self, x: int, y: int) -> str | None:
        """The action of the topmost target here."""
        return next((act for area, act in reversed(self._targets) if area.contains(x, y)), None)

    def strip(self, y: int) -> Strip:
        """One row, for Textual."""
        runs = groupby(self._rows[y], key=lambda cell: cell[1])
        return Strip([Segment("".join(cell[0] for cell in run), style) for style, run in runs])


class Painted(Widget):
    """A widget that paints itself afresh whenever it changes or is resized."""

    ALLOW_SELECT = False
    _canvas: Canvas | None = None

    def paint(self, canvas: Canvas) -> None:
        """Draw the widget on a blank canvas of its size."""
        raise NotImplementedError

    def repaint(self) -> None:
        """Something that `paint` reads has changed."""
        self._canvas = None
        self.refresh()

    @property
    def canvas(self) -> Canvas:
        """What is on screen."""
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, self.rich_style)
            self.paint(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y)

    async def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place and (action := self.canvas.action_at(*place)):
            await self.app.run_action(action)
