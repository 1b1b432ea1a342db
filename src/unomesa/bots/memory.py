"""What a bot remembers of a round: each hand's clues, and any cards that it has seen go there."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from unomesa.engine import Card, Cards, Color, Event, Rules, View, events
from unomesa.policy import clues
from unomesa.policy.bits import DRAW4, NUMBER_OF, WILD, color_number, once_and_twice
from unomesa.policy.clues import Rival

T = TypeVar("T")
Tally = tuple[int, int, int, int]  # faces, those that come twice, Wilds, +4s

_NO_CARDS = 0, 0, 0, 0
_TELL_NOTHING = (events.Skipped, events.Reversed, events.GoesAgain)


def tally(cards: Iterable[Card], earlier: Tally = _NO_CARDS) -> Tally:
    """The cards as the policy sees them, with any that were tallied earlier."""
    once, twice, wilds, draw4s = earlier
    numbers = [NUMBER_OF[card] for card in cards]
    once, twice = once_and_twice(numbers, once, twice)
    return once, twice, wilds + numbers.count(WILD), draw4s + numbers.count(DRAW4)


def move_with_hands(by_seat: list[T], event: events.HandsSwapped | events.HandsPassed) -> None:
    """What is known of each hand goes where a 7 or a 0 has sent that hand."""
    before = by_seat.copy()
    if isinstance(event, events.HandsSwapped):
        by_seat[event.seat], by_seat[event.other] = before[event.other], before[event.seat]
        return
    seats = [seat for seat, count in enumerate(event.counts) if count]
    for place, giver in enumerate(seats):
        by_seat[seats[(place + event.direction) % len(seats)]] = before[giver]


def goes_on_after(rules: Rules, drew: events.Drew) -> bool:
    """Whether the play-or-pass step follows this draw."""
    return drew.reason == "turn" and drew.count > 0 and not rules.draw_ends_turn


def color_before(view: View, memory: Memory) -> Color | None:
    """The colour on which the top card was played. Without a history, the discards may tell."""
    return memory.color_before or (view.discards[1].color if len(view.discards) > 1 else None)


class Memory:
    """The clues in a view's history. kernel/hard.py keeps the same ones move by move."""

    def __init__(self, view: View) -> None:
        self._start(view)
        self.follow(view)

    def _start(self, view: View) -> None:
        self._view, self._read = view, view.history[:0]
        self._forget_hands()
        self._discards: Cards = ()
        self._gone = _NO_CARDS
        self._can_bluff = view.rules.draw4 in ("challenge", "free")
        self._color: Color | None = None
        self._top = 0
        self.color_before: Color | None = None  # in force before the last play
        self._just_drew = self._penalty = False
        self._roulette = False  # the colour to be named is a Roulette's, and tells of no hand

    def _forget_hands(self) -> None:
        self._hands = [list(clues.NO_CLUES) for _ in self._view.counts]
        self.known: list[list[Card]] = [[] for _ in self._view.counts]  # seen, and still held

    def follow(self, view: View) -> Memory:
        """Take in what is new. A view that does not carry on from the last is read afresh."""
        was, read = self._view, len(self._read)
        same_table = (view.seat, view.players, view.rules) == (was.seat, was.players, was.rules)
        if not same_table or view.history[:read] != self._read:
            self._start(view)
        self._view = view
        for event in view.history[len(self._read) :]:
            self.note(event)
        self._read = view.history
        return self

    def gone(self, discards: Cards) -> Tally:
        """The tally of the discards. Only those on top of the last ones are counted."""
        new = len(discards) - len(self._discards)
        if discards[new:] != self._discards:
            new, self._gone = len(discards), _NO_CARDS
        self._discards, self._gone = discards, tally(discards[:new], self._gone)
        return self._gone

    def lacks(self, seat: int, color: Color) -> bool:
        """Whether the seat drew or played a Wild on this colour, and can have taken none since."""
        return not clues.of_color(self._hands[seat][clues.DOUBT], color_number(color))

    def rival(self, seat: int) -> Rival:
        """The seat as the policy sees it."""
        return Rival._make((*self._hands[seat], self._view.counts[seat]))

    def clues_of(self, seat: int) -> list[int]:
        """As `rival`, without its size."""
        return self._hands[seat]

    def note(self, event: Event) -> None:
        """Take in one event. Do not mix this with `follow`."""
        if isinstance(event, events.Played):
            self._played(event)
        elif isinstance(event, events.Drew):
            self._drew(event)
        elif isinstance(event, events.Passed):
            clues.note_pass(self._hands[event.seat], color_number(self._color))
            self._just_drew = False
        elif isinstance(event, events.PenaltyFaced):
            self._penalty = True
        elif not isinstance(event, _TELL_NOTHING):
            self._note_rarer(event)

    def _note_rarer(self, event: Event) -> None:
        match event:
            case events.HandsSwapped() | events.HandsPassed():
                move_with_hands(self._hands, event)
                move_with_hands(self.known, event)
                self._see_own(event.hands)
            case events.KnockedOut():
                self._just_drew, self.known[event.seat] = False, []
            case events.TurnedUp(card):
                self._color, self._top = card.color, NUMBER_OF[card]
            case events.ColorNamed(seat, color):
                self._color = color
                if not self._roulette:
                    clues.note_naming(self._hands[seat], color_number(color))
            case events.Dealt() | events.HandsShuffled() | events.Flipped():
                self._forget_hands()
                self._see_own(event.hands)
                if isinstance(event, events.Flipped):
                    self._color, self._top = event.top.color, NUMBER_OF[event.top]

    def _see_own(self, hands: events.Hands) -> None:
        if (seat := self._view.seat) is not None and seat < len(hands):
            self.known[seat] = list(hands[seat] or ())

    def _played(self, event: events.Played) -> None:
        seat, last, color = event.seat, event.cards[-1], event.color
        hand, known, just_drew = self._hands[seat], self.known[seat], self._just_drew
        for card in event.cards:
            clues.note_card(hand, top := NUMBER_OF[card], just_drew)
            if card in known and (not just_drew or seat == self._view.seat):
                known.remove(card)
        self._top, self._roulette = top, last.effect.roulette
        if not (just_drew or self._penalty):
            clues.note_choice(hand, top, color_number(self._color), self._can_bluff)
        if last.is_wild and color:
            clues.note_naming(hand, color_number(color))
        elif last.effect.buries:
            clues.note_lack(hand, color_number(color))
        self.color_before, self._color = self._color, color
        self._just_drew = self._penalty = False

    def _drew(self, event: events.Drew) -> None:
        hand = self._hands[event.seat]
        self.known[event.seat] += event.cards or ()
        if event.reason == "turn" and self._color:
            clues.note_draw(hand, color_number(self._color), self._top, event.count)
        else:
            clues.note_taking(hand, event.count)
        if event.reason != "caught":
            self._just_drew, self._penalty = goes_on_after(self._view.rules, event), False
