"""The rows above and below the table. Each key is shown on a button that can be clicked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from unomesa.terminal.screen.canvas import Canvas, Painted, clipped

_KEY = Style(color="#ffd84d", bgcolor="#303a46", bold=True)
_LABEL = Style(color="#f0f3f6", bgcolor="#303a46")
_LIT = Style(color="#1b1b1b", bgcolor="#ffd84d", bold=True)


class Button(NamedTuple):
    """A key, what it does in words, and the app's action."""

    key: str
    label: str
    action: str
    lit: bool = False

    @property
    def width(self) -> int:
        """With the gap that follows it."""
        return cell_len(self.key + self.label) + 4


class Bar(Painted):
    """One row: buttons in the middle, or a title with buttons at its right."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self._title = ""
        self._buttons: Sequence[Button] = ()

    def show(self, buttons: Sequence[Button], title: str = "") -> None:
        """Replace what the row shows."""
        self._buttons, self._title = buttons, title
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        spare = canvas.width - sum(button.width for button in self._buttons) + 1
        canvas.write(1, 0, clipped(self._title, spare - 2), Style(bold=True))
        x = max(0, spare if self._title else spare // 2)
        for button in self._buttons:
            canvas.write(x, 0, f" {button.key} {button.label} ", _LIT if button.lit else _LABEL)
            canvas.write(x + 1, 0, button.key, _LIT if button.lit else _KEY)
            canvas.target(Region(x, 0, button.width - 1, 1), button.action)
            x += button.width
