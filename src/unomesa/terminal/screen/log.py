"""The log: what has happened, in sentences, newest last."""

from __future__ import annotations

from collections import deque

from rich.style import Style
from rich.text import Text
from textual import events as ui

from unomesa.engine import events
from unomesa.terminal.scene import News
from unomesa.terminal.screen.canvas import Canvas, Painted
from unomesa.terminal.screen.faces import badge, look

KEPT = 500
_MARGIN = 4  # room for the card that was played
_OLD, _NEW = Style(color="#9aa7b2"), Style(color="#ffffff", bold=True)


class Log(Painted):
    """Wraps only the sentences that show, so a long match costs no more than a short one."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[News] = deque(maxlen=KEPT)
        self._latest = 0  # how many came with the last move
        self._back = 0

    def add(self, news: list[News]) -> None:
        """Append the news that has a sentence and is for everyone."""
        if told := [item for item in news if item.text and not item.aside]:
            self.lines += told
            self._latest = len(told)
            self._back += len(told) if self._back else 0
            self.look_back(0)

    def look_back(self, sentences: int) -> None:
        """Scroll towards the past, or towards the present if negative."""
        self._back = max(0, min(self._back + sentences, len(self.lines) - 1))
        self.repaint()

    def on_mouse_scroll_up(self, _: ui.MouseScrollUp) -> None:
        self.look_back(1)

    def on_mouse_scroll_down(self, _: ui.MouseScrollDown) -> None:
        self.look_back(-1)

    def paint(self, canvas: Canvas) -> None:
        y, width = canvas.height, max(canvas.width - _MARGIN, 1)
        for age in range(self._back, len(self.lines)):
            item = self.lines[-1 - age]
            rows = [row.plain for row in Text(item.text or "").wrap(self.app.console, width)]
            y -= len(rows)
            canvas.stamp(_MARGIN, y, rows, _NEW if age < self._latest else _OLD)
            match item.event:
                case events.Played(cards=(*_, card), color=color):
                    canvas.write(0, y, f"{badge(card, item.side):^3}", look(item.side).paint[color])
                case events.TurnedUp(card=card) | events.Flipped(top=card):
                    canvas.write(
                        0, y, f"{badge(card, item.side):^3}", look(item.side).paint[card.color]
                    )
                case _:
                    canvas.write(1, y, "·", _OLD)
            if y <= 0:
                break
        if self._back:
            canvas.write(0, canvas.height - 1, f" ↓ {self._back} ", Style(reverse=True))
