"""What `hard` remembers of a round: who lacks which colour, and who chose which."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

from unomesa.engine import Color, View, events
from unomesa.kernel import clues
from unomesa.kernel.bits import NUMBER_OF, color_number
from unomesa.kernel.traits import Rival

T = TypeVar("T")


def move_with_hands(by_seat: list[T], event: events.HandsSwapped | events.HandsPassed) -> None:
    """What is known of each hand goes where a 7 or a 0 has sent that hand."""
    before = by_seat.copy()
    if isinstance(event, events.HandsSwapped):
        by_seat[event.seat], by_seat[event.other] = before[event.other], before[event.seat]
        return
    seats = [seat for seat, count in enumerate(event.counts) if count]
    for place, giver in enumerate(seats):
        by_seat[seats[(place + event.direction) % len(seats)]] = before[giver]


def goes_on_after(view: View, drew: events.Drew) -> bool:
    """Whether the play-or-pass step follows this draw."""
    return drew.reason == "turn" and drew.count > 0 and not view.rules.draw_ends_turn


@dataclass(slots=True)
class _Clues:
    doubt: int = clues.NO_CLUE
    liked: int = clues.NO_COLOR


class Memory:
    """The clues in a view's history. kernel/hard.py keeps the same ones move by move."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._hands = [_Clues() for _ in view.counts]
        self._color: Color | None = None
        self.color_before: Color | None = None  # in force before the last play
        self._just_drew = self._penalty = False
        for event in view.history:
            self._note(event)

    def lacks(self, seat: int, color: Color) -> bool:
        """Whether the seat drew or played a Wild on this colour, and can have taken none since."""
        return not clues.could_hold(self._hands[seat].doubt, color_number(color))

    def rival(self, seat: int) -> Rival:
        """The seat as the policy sees it."""
        hand = self._hands[seat]
        return Rival(self._view.counts[seat], hand.doubt, hand.liked)

    def _note(self, event: events.Event) -> None:
        if isinstance(event, events.Played):
            self._played(event)
        elif isinstance(event, events.Drew):
            self._drew(event)
        elif isinstance(event, events.PenaltyFaced):
            self._penalty = True
        elif isinstance(event, events.Passed):
            self._lacking(self._hands[event.seat])
            self._just_drew = False
        elif isinstance(event, events.KnockedOut):
            self._just_drew = False
        elif isinstance(event, events.TurnedUp):
            self._color = event.card.color
        elif isinstance(event, events.ColorNamed):
            self._color = event.color
            self._hands[event.seat].liked = color_number(event.color)
        elif isinstance(event, events.HandsSwapped | events.HandsPassed):
            move_with_hands(self._hands, event)
        elif isinstance(event, events.HandsShuffled | events.Flipped):
            self._hands = [_Clues() for _ in event.counts]
            self._color = event.top.color if isinstance(event, events.Flipped) else self._color

    def _played(self, event: events.Played) -> None:
        hand, first = self._hands[event.seat], event.cards[0]
        for card in event.cards:
            hand.doubt = clues.after_playing(hand.doubt, NUMBER_OF[card], self._just_drew)
        by_choice = not (self._just_drew or self._penalty)
        can_bluff = self._view.rules.draw4 in ("challenge", "free")
        if by_choice and clues.shows_lack(NUMBER_OF[first], can_bluff):
            self._lacking(hand)
        if event.color and (first.is_wild or (by_choice and event.color is not self._color)):
            hand.liked = color_number(event.color)
        self.color_before, self._color = self._color, event.color
        self._just_drew = self._penalty = False

    def _drew(self, event: events.Drew) -> None:
        hand, color = self._hands[event.seat], color_number(self._color)
        if event.reason == "turn" and self._color:
            hand.doubt = clues.after_drawing(hand.doubt, color, event.count)
            if hand.liked == color:
                hand.liked = clues.NO_COLOR
        else:
            hand.doubt = clues.after_taking(hand.doubt, event.count)
        if event.reason != "caught":
            self._just_drew, self._penalty = goes_on_after(self._view, event), False

    def _lacking(self, hand: _Clues) -> None:
        if self._color:
            hand.doubt = clues.after_lacking(hand.doubt, color_number(self._color))
