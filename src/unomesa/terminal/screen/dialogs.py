"""What opens over the table: a list to pick from, and a page to read. Escape closes either."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static


class Pick(NamedTuple):
    """A line of a picker."""

    label: Text
    accept: Callable[[], object]
    key: str | None = None  # besides its number


class Dialog(ModalScreen[None]):
    """A framed box that a click outside it closes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("u,U", "app.uno"),
    ]

    def __init__(self, title: str, footer: str) -> None:
        super().__init__()
        self._captions = Text(title), Text(footer)

    def framed(self, box: Widget) -> Widget:
        """The box, with the dialog's title and footer on its border."""
        box.border_title, box.border_subtitle = self._captions
        box.styles.min_width = max(caption.cell_len for caption in self._captions) + 8
        return box

    def action_close(self) -> None:
        """Close, unless something else already has."""
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if not self.children[0].region.contains(event.screen_x, event.screen_y):
            self.action_close()


class Picker(Dialog):
    """Picks by arrows and Enter, by number, by letter or by click."""

    def __init__(self, title: str, footer: str, picks: Sequence[Pick], first: int = 0) -> None:
        super().__init__(title, footer)
        self.picks = picks
        self._chosen = first

    def compose(self) -> ComposeResult:
        options = OptionList(*map(self._line, range(len(self.picks))))
        options.highlighted = self._chosen
        yield self.framed(options)

    def _line(self, place: int) -> Text:
        pointer, number = "▶" if place == self._chosen else " ", place + 1 if place < 9 else " "
        return Text.assemble(f"{pointer}{number} ", self.picks[place].label)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        # The highlight alone would not show without colour.
        before, self._chosen = self._chosen, event.option_index
        for place in (before, self._chosen):
            event.option_list.replace_option_prompt_at_index(place, self._line(place))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._accept(self.picks[event.option_index])

    def on_key(self, event: events.Key) -> None:
        for number, pick in enumerate(self.picks, 1):
            if event.key.lower() in (str(number), pick.key):
                event.stop()
                self._accept(pick)

    def _accept(self, pick: Pick) -> None:
        if self.is_active:
            self.dismiss()
            pick.accept()


class Page(Dialog):
    """Something to read, which scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark", "close")]

    def __init__(self, title: str, footer: str, content: RenderableType) -> None:
        super().__init__(title, footer)
        self._content = content

    def compose(self) -> ComposeResult:
        yield self.framed(VerticalScroll(Static(self._content)))
