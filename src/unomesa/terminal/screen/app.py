"""The Textual application: it polls the game, and turns keys and clicks into moves."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from unomesa import text
from unomesa.engine import Move, Rules, Verb, events
from unomesa.engine.moves import CHALLENGE, DRAW, PASS
from unomesa.terminal import choices
from unomesa.terminal.client import Client
from unomesa.terminal.scene import GameOver, News, Offer
from unomesa.terminal.screen import pages
from unomesa.terminal.screen.board import Board
from unomesa.terminal.screen.dialogs import Dialog, Page, Pick, Picker
from unomesa.terminal.screen.plays import Plays
from unomesa.terminal.sentences import Sentences

TICK = 0.05
SETTLE = 1.0  # seconds for which a last card stays in sight, and a second Enter is ignored
REPEAT = 0.2  # a key that comes again sooner is being held down
NOTICE_SECONDS = 5.0

_KEYS = {
    "enter": "enter",
    "space": "draw_or_pass",
    "d,r": "draw",
    "p": "pass",
    "x": "challenge",
    "u": "uno",
    "c": "catch",
    "j": "jump",
    "t": "hint",
    "w": "what",
    "b": "backs",
    "m,escape": "menu",
    "s": "scores",
    "i": "rules",
    "question_mark,h,f1": "help",
    "q": "quit",
    "left": "step(-1)",
    "right": "step(1)",
    "up": "hop(-1)",
    "down": "hop(1)",
    "pageup": "scroll(-1)",
    "pagedown": "scroll(1)",
}


def _any_case(keys: str) -> str:
    return ",".join([keys, *(key.upper() for key in keys.split(",") if len(key) == 1)])


class TableApp(App[GameOver | None]):
    """Returns what ended the game, if that was not the player."""

    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "unomesa"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall"), (44, "-very-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(_any_case(keys), action) for keys, action in _KEYS.items()),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        game: Client,
        say: Sentences,
        clock: Callable[[], float] = time.monotonic,
        is_new: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`is_new` says whether an edition is being dealt here for the first time."""
        # With the terminal's own palette, Textual drops colours instead of greying them.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.game, self.scene, self.board = game, game.scene(), Board(say)
        self._say, self._clock = say, clock
        self._notice, self._notice_until = "", 0.0
        self._settles_at = self._ready_at = 0.0
        self._play_picker: Picker | None = None
        self._shown: object = None
        self._is_new, self._introduced = is_new, ""
        self._obvious_moves = True

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.set_interval(TICK, self.tick)
        self.call_after_refresh(self.tick)

    def tick(self) -> None:
        """Let the game go on, and show what has changed."""
        if not self.is_running or not self.screen_stack:
            return
        self.game.host.hold(isinstance(self.screen, Dialog))
        if self._obvious_moves and not isinstance(self.screen, Dialog):
            self.game.make_forced_move()
        try:
            news = self.game.poll()
        except GameOver as ending:
            self.exit(ending)
            return
        before, scene, now = self.scene, self.game.scene(), self._clock()
        self.scene, self._say = scene, self._say.on(scene.side)
        if (scene.status, scene.covered_for) != (before.status, before.covered_for):
            self._settles_at = now + SETTLE
            if scene.seat is None or scene.status != "playing":
                self._ready_at = self._settles_at
        if scene.seat != before.seat or scene.status != before.status:
            self._notice = ""
        if scene.my_turn and not before.my_turn:
            self._notice = ""  # an old "not your turn" would hide the prompt
        if scene.view and scene.view.drawn and not (before.view and before.view.drawn):
            self._ready_at = now + SETTLE
        self._hear(news)
        if scene.status == "playing" and scene.rules.edition != self._introduced:
            self._introduce(scene.rules)
        notice = self._notice if now < self._notice_until else ""
        sheet = scene.status != "playing" and (scene.view is None or now >= self._settles_at)
        if news or (scene, sheet, notice) != self._shown:
            self._shown = scene, sheet, notice
            self.board.show(scene, news, sheet=sheet, notice=notice)

    def _introduce(self, rules: Rules) -> None:
        self._introduced = rules.edition
        if self._say.new_cards(rules) and self._is_new(rules.edition):
            self._open("new_cards", pages.new_cards(self._say, rules))

    def _hear(self, news: list[News]) -> None:
        # Without the log on screen, everything is told as a notice.
        unlogged = self.board.sheet.display and self.scene.status != "playing"
        told = [n.text for n in news if n.text and (n.aside or unlogged)]
        if told:
            self._tell(" ".join(told[-2:]))
        happened = [item.event for item in news if item.event]
        played = any(isinstance(event, events.Played) for event in happened)
        if self._play_picker and (played or (happened and not self.scene.my_turn)):
            self._play_picker.action_close()  # the move that it was for can no longer be made

    def _tell(self, words: str) -> None:
        self._notice = words
        self._notice_until = self._clock() + NOTICE_SECONDS + len(words) / 40

    def _send(self, seat: int | None, move: Move) -> None:
        if seat is not None and not (move.is_turn_move and self.scene.sending):
            if move == DRAW:
                self._ready_at = self._clock() + SETTLE
            self._notice = ""
            self.game.play(seat, move)
            self.tick()

    def _repeats(self) -> bool:
        """Whether to ignore a key that comes too soon, and would now pass or lift the cover."""
        now = self._clock()
        if now < self._ready_at:
            self._ready_at = max(self._ready_at, now + REPEAT)
        return now < self._ready_at

    def _plays(self) -> Plays | None:
        def ask(picker: Picker) -> None:
            self._play_picker = picker
            self.push_screen(picker)

        view = self.scene.view
        return Plays(self._say, self.scene, view, ask, self._send) if view else None

    def action_enter(self) -> None:
        offer, view = self.scene.main_offer, self.scene.view
        if self._repeats():
            return
        if offer is None and view:
            only = [move for move in view.legal_moves if move.is_turn_move]
            if only in ([DRAW], [PASS]):
                self._send(view.seat, only[0])
            else:
                self.action_card(self.board.hand.cursor)
        elif offer and not self.scene.sending:
            offer.accept()
            self.tick()

    def action_card(self, place: int) -> None:
        plays, seat = self._plays(), self.scene.seat
        if plays is None or seat is None or place >= len(plays.view.hand):
            return
        self.board.hand.point_at(place)
        card = plays.view.hand[place]
        play = Move(Verb.PLAY, (card,))
        if ways := choices.colors_to_name(plays.view) or choices.ways_to_finish(plays.view, play):
            plays.choose(seat, ways)
        elif refusal := plays.view.refusal(card):
            self._tell(text.explain(refusal, self._say.lang))
            self.tick()

    def action_jump(self) -> None:
        if plays := self._plays():
            plays.jump_in()

    def action_draw(self) -> None:
        self._send(self.scene.seat, DRAW)

    def action_pass(self) -> None:
        self._send(self.scene.seat, PASS)

    def action_draw_or_pass(self) -> None:
        if not self._repeats():
            self._send(self.scene.seat, PASS if self.scene.view and self.scene.view.drawn else DRAW)

    def action_challenge(self) -> None:
        self._send(self.scene.seat, CHALLENGE)

    def action_uno(self) -> None:
        self.game.say_uno()
        self.tick()

    def action_catch(self, target: int | None = None) -> None:
        self.game.catch(target)
        self.tick()

    def action_hint(self) -> None:
        self.game.hint()
        self.tick()

    def action_what(self) -> None:
        if card := self.board.hand.card or (self.scene.view and self.scene.view.top):
            self._tell(self._say.help(card, self.scene.rules))
            self.tick()

    def action_backs(self) -> None:
        if (view := self.scene.view) and view.side:
            self._open("backs", Text("\n".join(self._say.backs(self.scene, view))))

    def action_step(self, step: int) -> None:
        self.board.hand.move(step)

    def action_hop(self, step: int) -> None:
        self.board.hand.move(step, playable_only=True)
        self.board.sheet.scroll_relative(y=step, animate=False)

    def action_point(self, place: int) -> None:
        self.board.hand.point_at(place)

    def action_scroll(self, pages_on: int) -> None:
        self.board.history.look_back(-4 * pages_on)
        self.board.sheet.scroll_relative(y=10 * pages_on, animate=False)

    def action_menu(self) -> None:
        say = self._say
        picks = [self._pick(offer) for offer in self.scene.offers]
        picks += [Pick(Text(say("page.hint")), self.action_hint)] if self.scene.my_turn else []
        obvious = say("page.obvious_moves." + ("off" if self._obvious_moves else "on"))
        picks += [
            Pick(Text(say("page.scores")), self.action_scores),
            Pick(Text(say("page.rules")), self.action_rules),
            Pick(Text(say("page.help")), self.action_help),
            Pick(Text(obvious), self._toggle_obvious_moves),
            Pick(Text(say("page.quit")), self.exit),
        ]
        self.push_screen(Picker(say("page.menu"), say("page.close"), picks))

    def _toggle_obvious_moves(self) -> None:
        self._obvious_moves = not self._obvious_moves

    def _pick(self, offer: Offer) -> Pick:
        def choose() -> None:
            picks = [self._pick(one) for one in offer.choices]
            self.push_screen(Picker(offer.label, self._say("page.close"), picks))

        return Pick(Text(offer.label), choose if offer.choices else offer.accept)

    def action_scores(self) -> None:
        self._open("scores", pages.scores(self._say, self.scene))

    def action_rules(self) -> None:
        self._open("rules", pages.rules(self._say, self.scene))

    def action_help(self) -> None:
        self._open("help", pages.keys(self._say))

    def _open(self, name: str, content: RenderableType) -> None:
        self.push_screen(Page(self._say(f"page.{name}"), self._say("page.close"), content))
