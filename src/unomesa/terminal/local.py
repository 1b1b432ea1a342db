"""A match on this computer, as a `Game`: bots, one keyboard, and a cover when people share it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from unomesa import bots, text
from unomesa.engine import Event, IllegalMove, Move, View
from unomesa.records import Recorded, Step
from unomesa.table import Cue, Held
from unomesa.terminal.game import News, Offer, Player, Scene, Status
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.sitting import Sitting
from unomesa.text.prompts import turn_prompt

SHEET_SECONDS = 7.0  # how long a demonstration shows the scores
RECAP = 6  # events told again on resuming

Think = Callable[[str, View, int], Future[Move | None]]
"""Starts a bot, by its level and seed, on a decision."""


def think_at_once(level: str, view: View, seed: int) -> Future[Move | None]:
    """Decide before returning."""
    decided: Future[Move | None] = Future()
    decided.set_result(bots.create(level, seed).choose(view))
    return decided


class LocalGame:
    """Every move is saved before it is told."""

    def __init__(self, sitting: Sitting, say: Sentences, think: Think = think_at_once) -> None:
        self._clock, self._say, self._think = sitting.clock, say, think
        self._news: list[News] = []
        self._sit(sitting)

    def _sit(self, sitting: Sitting) -> None:
        self.sitting, self._table = sitting, sitting.table
        self._secrets: dict[int, list[News]] = defaultdict(list)  # until that seat is uncovered
        self._holder: int | None = None  # whose hand is on show
        self._waiting: tuple[int, Move] | None = None  # a person's move that the table holds
        self._thinking: tuple[Cue, Future[Move | None]] | None = None
        self._moved_at = self._clock()
        self._names = [player.name for player in self._table.players]
        self._mine = tuple(s for s, player in enumerate(self._table.players) if not player.bot)
        self._cover()
        if self._table.match.round is None:
            self._deal()
        else:
            self._tell(self._table.round.events[-RECAP:])
        if sitting.torn_line:
            self._news.append(News(self._say("save.torn", line=sitting.torn_line)))

    def poll(self) -> list[News]:
        """Make at most one move, so that a front end can stop between any two."""
        due = self._due()
        if due and due[0] <= self._clock():
            due[1]()
        news, self._news = self._news, []
        return news

    def skip_ahead(self) -> None:
        """Move the clock on to whatever is due next."""
        if due := self._due():
            self._clock.skip_to(due[0])

    def take_a_moment(self) -> None:
        """Move the clock past the instant in which a catch would be too quick."""
        self._clock.skip_to(self._moved_at + self._table.pace.uno_grace)

    def hold(self, held: bool) -> None:
        self._clock.hold(held)

    def play(self, seat: int, move: Move) -> None:
        try:
            self._settle(self._table.play(seat, move))
        except Held:
            self._waiting = seat, move
        except IllegalMove as error:
            self._news.append(News(text.explain(error.refusal, self._say.lang), aside=True))
        except text.UserError as problem:
            self._news.append(News(text.describe(problem, self._say.lang), aside=True))

    def scene(self) -> Scene:
        match, say, failure = self._table.match, self._say, self.sitting.failure
        view = self._table.round.view(self._holder, history=False)
        status: Status = "playing"
        prompt, offer, covered_for = turn_prompt(view, self._names, say.lang), None, None
        if match.turn is None:
            status = "finished" if match.winners else "between_rounds"
            if match.winners:
                offer = Offer(say("offer.again"), lambda: self._sit(self.sitting.again()), True)
            elif self._mine:
                offer = Offer(say("offer.next_round"), self._deal, main=True)
        elif match.turn in self._mine and match.turn != self._holder:
            covered_for, name = match.turn, self._names[match.turn]
            prompt = say("prompt.cover", name=name)
            offer = Offer(say("offer.uncover", name=name), partial(self._show, match.turn), True)
        return Scene(
            status=status,
            rules=match.rules,
            players=tuple(
                Player(player.name, score, player.bot)
                for player, score in zip(self._table.players, match.scores, strict=True)
            ),
            round_number=len(match.results) + (match.turn is not None),
            view=view,
            mine=self._mine,
            prompt=prompt,
            offers=(offer,) if offer else (),
            result=match.results[-1] if match.turn is None else None,
            jump_ins={
                seat: tuple(move for move in self._table.round.legal_moves(seat) if move.cards)
                for seat in self._mine
                if match.rules.jump_in and seat != match.turn and seat not in match.out
            },
            sending=self._waiting is not None,
            covered_for=covered_for,
            warning=say("save.failing", cause=text.describe(failure, say.lang))
            if failure
            else None,
        )

    def _due(self) -> tuple[float, Callable[[], None]] | None:
        """The next thing that happens by itself, and when."""
        match, due = self._table.match, []
        if self._waiting:
            due.append((self._table.held_until, self._play_waiting))
        if cue := self._table.next_cue():
            due.append((cue.at, partial(self._follow, cue)))
        if not self._mine and match.turn is None and not match.winners:
            due.append((self._moved_at + SHEET_SECONDS, self._deal))
        return min(due, key=lambda item: item[0], default=None)

    def _play_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            self.play(*waiting)

    def _follow(self, cue: Cue) -> None:
        if self._thinking is None or self._thinking[0] != cue:
            self._thinking = cue, self._think(cue.level, self._table.round.view(cue.seat), cue.seed)
        if (decision := self._thinking[1]).done():
            self._thinking = None
            if outcome := self._table.answer(cue, decision.result()):
                self._settle(outcome)

    def _deal(self) -> None:
        if self._table.match.turn is None:
            self._secrets.clear()
            self._settle(self._table.deal())

    def _settle(self, outcome: Recorded) -> None:
        self.sitting.save(outcome.entry)
        self._moved_at = self._clock()
        if isinstance(outcome.entry, Step) and outcome.entry.move.is_turn_move:
            self._waiting = None  # its decision has gone by
        self._cover()
        self._tell(outcome.events)

    def _cover(self) -> None:
        """A hand stays on show for its owner's turn, or for good if nobody else plays here."""
        playing = [seat for seat in self._mine if seat not in self._table.match.out] or self._mine
        if len(playing) == 1:
            self._holder = playing[0]
        elif self._holder != self._table.match.turn:
            self._holder = None

    def _show(self, seat: int) -> None:
        if seat == self._table.match.turn:
            self._holder = seat
            self._news += self._secrets.pop(seat, ())

    def _tell(self, events: Iterable[Event]) -> None:
        shared, lang = len(self._mine) > 1, self._say.lang
        narrator = text.Narrator(lang, self._names, None if shared else self._holder)
        for event in events:
            seen = event.seen_by(narrator.you)
            self._news.append(News(told := narrator.tell(seen), seen))
            for seat in self._mine if shared else ():
                if narrator.tell(own := event.seen_by(seat)) != told:
                    secret = News(text.Narrator(lang, self._names, seat).tell(own), aside=True)
                    (self._news if seat == self._holder else self._secrets[seat]).append(secret)
        if self._table.match.turn is None:
            self._news += map(News, narrator.outcome(self._table.match.results[-1]))
