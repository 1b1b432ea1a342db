"""The whole screen for one scene: what shows where, and which buttons there are."""

from __future__ import annotations

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from unomesa.engine import Verb
from unomesa.terminal.scene import News, Scene
from unomesa.terminal.screen import pages
from unomesa.terminal.screen.bars import Bar, Button
from unomesa.terminal.screen.felt import Felt
from unomesa.terminal.screen.hand import Hand
from unomesa.terminal.screen.log import Log
from unomesa.terminal.sentences import Sentences


class Board(Widget):
    """It shows what it is given, and decides nothing."""

    def __init__(self, say: Sentences) -> None:
        super().__init__()
        self._say = say
        self.felt, self.history, self.hand = Felt(say), Log(), Hand()
        self.title_bar, self.buttons = Bar(id="title"), Bar(id="buttons")
        self.warning, self.prompt = Static(id="warning"), Static(id="prompt")
        self.notice, self.page = Static(id="notice"), Static()
        self.sheet = VerticalScroll(self.page, id="sheet", can_focus=False)
        self.sheet.display = False
        self._table = Horizontal(self.felt, self.history, id="table")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.warning
        yield Vertical(self._table, self.sheet, self.prompt, self.notice, id="middle")
        yield self.hand
        yield self.buttons

    def show(self, scene: Scene, news: list[News], *, sheet: bool, notice: str) -> None:
        """With `sheet`, the lobby or the scores take the table's place."""
        say, view = self._say, scene.view
        self.history.add(news)
        self.felt.show(scene, (item.event for item in news if item.event))
        covered = view.counts[scene.covered_for] if view and scene.covered_for is not None else 0
        self.hand.show(view, covered)
        self._table.display, self.sheet.display = not sheet, sheet
        self.hand.display = not sheet and bool(scene.mine)
        if sheet:
            page = pages.lobby if scene.status == "lobby" else pages.score_sheet
            self.page.update(page(say, scene))
        timer = "" if scene.seconds_left is None else f"  {say('timer', count=scene.seconds_left)}"
        self.prompt.update(Text("…" if scene.sending else scene.prompt + timer), layout=False)
        self.prompt.set_class(scene.my_turn or scene.covered_for is not None, "owed")
        for widget, words in ((self.warning, scene.warning), (self.notice, notice)):
            if words or widget.display:
                widget.update(Text(words or ""))
                widget.display = bool(words)
        stage = say("round", number=scene.round_number) if scene.round_number else say("lobby")
        self.title_bar.show(self._always(), f"{stage} · {say.match(scene.rules, scene.preset)}")
        self.buttons.show(self._offers(scene) + ([] if sheet else self._moves(scene)))

    def _button(self, name: str, action: str, *, lit: bool = False) -> Button:
        key, label = self._say(f"key.{name}").split("|")
        return Button(key, label, action, lit)

    def _always(self) -> list[Button]:
        return [self._button(name, name) for name in ("menu", "help", "quit")]

    def _offers(self, scene: Scene) -> list[Button]:
        enter = self._button("enter", "enter").key
        main = [Button(enter, scene.main_offer.label, "enter", True)] if scene.main_offer else []
        more = scene.status != "playing" and len(scene.offers) > len(main)
        return main + [self._button("options", "menu")] * more

    def _moves(self, scene: Scene) -> list[Button]:
        view = scene.view
        if view is None or set(scene.mine) <= set(view.out):
            return []
        verbs = {move.verb for move in view.legal_moves}
        # "Uno" and the catch are always there: a button that appeared would give the lapse away.
        wanted = {
            "enter": scene.my_turn and Verb.PLAY in verbs,
            "draw": Verb.DRAW in verbs,
            "pass": Verb.PASS in verbs,
            "challenge": Verb.CHALLENGE in verbs,
            "jump": bool(scene.jump_ins),
            "uno": True,
            "catch": True,
        }
        lit = {"uno": scene.armed, "jump": not scene.my_turn and Verb.PLAY in verbs}
        names = [name for name, shown in wanted.items() if shown]
        labels = {"uno": "uno.armed"} if scene.armed else {}
        actions = {"pass": "draw_or_pass"}  # it appears under the pointer that has just drawn
        return [
            self._button(labels.get(n, n), actions.get(n, n), lit=lit.get(n, False)) for n in names
        ]
