"""The line mode's conversation: what to tell, what to ask, and what an answer does."""

from __future__ import annotations

from unomesa.engine import Event, Move, events
from unomesa.engine.moves import UNO
from unomesa.terminal import choices
from unomesa.terminal.client import Client
from unomesa.terminal.lines import answers, questions, telling
from unomesa.terminal.lines.console import Console
from unomesa.terminal.lines.questions import Question
from unomesa.terminal.scene import Offer, Scene
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.typed import Typed, read_typed
from unomesa.terminal.words import Word


class Dialogue:
    """Call `catch_up`, then `ask` and `answer` whenever there is a `question`."""

    def __init__(self, game: Client, say: Sentences, console: Console, *, pauses: bool) -> None:
        """With `pauses`, it stops wherever a real table would leave a moment to speak up."""
        self.scene = game.scene()
        self.quitting = False
        self._game, self._say, self._console, self._pauses = game, say, console, pauses
        self._follow_up: Question | None = None
        self._moment: Question | None = None
        self._described = False  # the table, for this decision
        self._public: list[str] = []  # told since a hand was last covered
        self._shown: Scene | None = None

    def catch_up(self) -> bool:
        """Tell what has happened. Returns whether anything was told."""
        news, before = self._game.poll(), self._shown
        self.scene = self._shown = scene = self._game.scene()
        self._say = self._say.on(scene.side)
        if scene.shared and scene.seat is None and before and before.seat is not None:
            self._cover()
        told = [*self._heading(before), *(item.text for item in news if item.text)]
        self._public += (
            item.text for item in news if item.text and not item.aside and scene.shared
        )
        if scene.result and not (before and before.result):
            told += self._say.last_draw(scene.last_events, scene.names)
            told += self._say.score_sheet(scene.result, scene.names, scene.you)
        elif scene.status == "finished" and not (before and before.status == "finished"):
            told += [scene.prompt, self._say.scores([p.score for p in scene.players], scene.names)]
        waits_for_deal = scene.status in ("lobby", "between_rounds") and scene.prompt
        if waits_for_deal and scene.prompt != (before and before.prompt):
            told.append(scene.prompt)
        if scene.warning and scene.warning != (before and before.warning):
            told.append(scene.warning)
        if happened := [item.event for item in news if item.event]:
            self._notice(happened)
        if told:
            self._console.tell(*told)
        return bool(told)

    @property
    def question(self) -> Question | None:
        """What the keyboard owes now, if anything."""
        scene = self.scene
        if scene.sending:
            return None
        if self._follow_up:
            return self._follow_up
        if scene.main_offer:
            cover = scene.prompt if scene.covered_for is not None else ""
            more = self._say("lines.more") if len(scene.offers) > 1 else ""
            enter = self._say("lines.enter", offer=scene.main_offer.label)
            return Question(f"{cover} {enter} {more}".strip())
        if scene.my_turn and scene.view and scene.view.legal_moves:
            return questions.turn(self._say, scene, scene.view)
        return self._moment

    def ask(self) -> None:
        """Put the question, after the state of the table if this is a new decision."""
        if self.scene.my_turn and not self._described:
            self._described = True
            self._console.tell("", *telling.table(self._say, self.scene))
        self._console.prompt(str(self.question))

    def answer(self, line: str) -> bool:
        """Act on a line. Returns False to have it again later: a script can type ahead."""
        self._console.answered()
        typed = read_typed(
            line,
            self.scene.names,
            self.scene.rules.book.edition.faces,
            self.scene.side,
            self._say.lang,
        )
        question = self.question
        if typed is None:
            self._puzzled()
        elif self._types_ahead(typed, question):
            self._go_on()
            return False
        elif not (self._inform(typed) or self._speak_up(typed) or self._decide(typed, question)):
            self._puzzled()
        return True

    def _heading(self, before: Scene | None) -> list[str]:
        scene, say, lines = self.scene, self._say, []
        if before is None or (before.rules, before.names) != (scene.rules, scene.names):
            match = say.match(scene.rules, scene.preset)
            lines += [say("lines.match", match=match), telling.seats(say, scene)]
        if before is None:
            lines += [say("lines.link", link=scene.link)] if scene.link else []
            lines += [say("lines.welcome")] if scene.mine else []
        if scene.status == "playing" and (before is None or before.status != "playing"):
            if scene.round_number == 1 and scene.mine and (new := say.new_cards(scene.rules)):
                lines += ["", *new, say("lines.new_cards")]
            lines += ["", say("round", number=scene.round_number)]
        return lines

    def leave(self) -> None:
        """Leave no hand on a shared screen."""
        if self.scene.shared and self.scene.seat is not None:
            self._cover()

    def _cover(self) -> None:
        if self._console.clear():
            self._console.tell(*self._public[-2 * len(self.scene.players) :])
        self._public.clear()

    def _notice(self, happened: list[Event]) -> None:
        played = [event for event in happened if isinstance(event, events.Played)]
        self._described = False
        # A menu stays: the number that is about to be typed must not become a card.
        is_menu = self._follow_up and self._follow_up.seat is None
        if (played or not self.scene.my_turn) and not is_menu:
            self._follow_up = None
        self._moment = questions.jump_in(self._say, self.scene)
        if played and self._pauses and not self._moment:
            self._moment = questions.pause(self._say, self.scene, played[-1])

    def _types_ahead(self, typed: Typed, question: Question | None) -> bool:
        if self._console.interactive or (question and question.options):
            return False
        return answers.is_turn_request(typed) and self._jumper(typed) is None

    def _go_on(self) -> None:
        self._moment = None
        if self.scene.main_offer and not self.scene.sending:
            self.scene.main_offer.accept()

    def _puzzled(self) -> None:
        self._console.tell(self._say("lines.puzzled"))

    def _inform(self, typed: Typed) -> bool:
        scene, say = self.scene, self._say
        match typed.word:
            case Word.HELP:
                self._console.tell(*say("lines.help").split("\n"))
            case Word.TABLE:
                self._console.tell(*telling.table(say, scene), *telling.backs(say, scene))
            case Word.WHAT:
                self._console.tell(*telling.cards_explained(say, scene))
            case Word.RULES:
                self._console.tell(*telling.rules(say, scene))
            case Word.SCORES:
                self._console.tell(say.scores([p.score for p in scene.players], scene.names))
            case Word.HINT:
                self._game.hint()
            case Word.MENU if scene.offers:
                self._follow_up = questions.menu(say, scene.offers)
            case Word.CANCEL:
                self._follow_up = None
            case Word.QUIT:
                self.quitting = True
            case _:
                return False
        return True

    def _speak_up(self, typed: Typed) -> bool:
        """Whatever may be said out of turn."""
        scene = self.scene
        if typed.word is Word.UNO and scene.mine:
            if scene.seat is None and choices.owes_uno(scene) is None:
                self._game.play(scene.mine[0], UNO)  # for the rules to say why not
            elif self._game.say_uno():
                self._console.tell(self._say("uno.armed"))
        elif typed.word is Word.CATCH and scene.mine:
            self._game.catch(typed.seat)
        elif (seat := self._jumper(typed)) is not None:
            if typed.uno:
                self._game.say_uno(seat)
            ways = choices.jump_in(scene, seat)
            self._choose(seat, [way for way in ways if way.target == typed.seat] or ways)
        elif typed.word is Word.JUMP and scene.shared and scene.jump_ins:
            self._console.tell(self._say("lines.jump.who", name=scene.names[min(scene.jump_ins)]))
        else:
            return False
        return True

    def _jumper(self, typed: Typed) -> int | None:
        scene = self.scene
        seat = typed.seat if scene.shared else scene.seat
        if seat is None or seat not in scene.jump_ins or scene.view is None:
            return None
        names_it = typed.cards == (scene.view.top,) and (scene.shared or scene.jump_ins[seat])
        return seat if typed.word is Word.JUMP or names_it else None

    def _decide(self, typed: Typed, question: Question | None) -> bool:
        if typed.word in (Word.GO_ON, Word.NO) and not (question and question.options):
            self._moment = None
            if typed.word is Word.GO_ON:
                self._go_on()
            return True
        chosen = None
        if question and typed.choice is not None and typed.rank is None:
            chosen = question.option(typed.choice)
        elif question:
            chosen = answers.completion(typed, question)
        if isinstance(chosen, Offer):
            self._follow_up = questions.menu(self._say, chosen.choices) if chosen.choices else None
            if not chosen.choices:
                chosen.accept()
            return True
        view, seat = self.scene.view, question.seat if question and chosen else self.scene.seat
        if view is None or seat is None:
            return False
        moves, clear = ([chosen], True) if chosen else answers.meanings(typed, view, question)
        if moves and typed.uno:
            self._game.say_uno(seat)
        if question and chosen and question.play and not chosen.color:
            self._continue(seat, chosen, whole=chosen == question.play)
        elif moves and clear:
            self._choose(seat, choices.ways_to_finish(view, moves[0]) or moves[:1])
        elif moves:
            self._follow_up = questions.which_meant(self._say, view, moves)
        elif typed.word is Word.NO and self._follow_up:
            self._follow_up = None
        else:
            return False
        return True

    def _choose(self, seat: int, ways: list[Move]) -> None:
        if len(ways) > 1:
            self._follow_up = questions.which_way(self._say, self.scene, seat, ways)
        else:
            self._continue(seat, ways[0], whole=len(ways[0].cards) > 1)

    def _continue(self, seat: int, move: Move, *, whole: bool) -> None:
        view, self._follow_up = self.scene.view, None
        if not whole and view and seat == view.seat and view.may_follow(move.cards):
            self._follow_up = questions.more_cards(self._say, view, move)
            return
        self._game.play(seat, move)
