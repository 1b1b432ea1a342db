"""Where a house rule has a say, from seating the table to scoring a round."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import Card, Cards, Effect
from unomesa.engine.moves import Move
from unomesa.engine.play.state import RoundState
from unomesa.engine.refusals import Code
from unomesa.engine.results import RoundResult
from unomesa.engine.several_cards import Tail

TeamsBySeat = Sequence[tuple[int, ...]]  # by seat: the seats that share its score


class HouseRule:
    """A rule overrides the hooks that it needs. They are asked only while it is on."""

    values: Sequence[bool | int | str] = (False, True)  # of its switch; the first is off
    changes_round = True  # if not, it only changes how the match is scored or ends
    lowest_leads = False
    seats_leave = False  # during a round
    plays_on = False  # after the first empty hand
    wrong_tail = Code.NOT_SAME_NUMBER  # the refusal for cards that are not among its `tails`

    def __init__(self, rules: BaseRules, value: Any) -> None:
        self.rules, self.value = rules, value

    def check(self, switched_on: Collection[str]) -> None:
        """Raise BadRules if it cannot go with the other house rules."""

    def check_seats(self, players: int) -> None:
        """Raise BadRules if this many cannot play by it."""

    def partners(self, seat: int, players: int) -> tuple[int, ...]:
        """The other seats that share this seat's score."""
        return ()

    def effect(self, card: Card, effect: Effect) -> Effect:
        """What the card does when played, given what it would otherwise do."""
        return effect

    def why_not_off_turn(self, state: RoundState, card: Card) -> Code | None:
        """None to let a seat that is not on turn play the card, while `jump_in_open`."""
        return Code.NOT_YOUR_TURN

    def answers(self, state: RoundState, card: Card) -> bool:
        """Whether the card passes a penalty on, although `stacking` does not say so."""
        return False

    def forbids(self, state: RoundState, seat: int, card: Card) -> Code | None:
        """Why a card that could otherwise be played cannot."""
        return None

    def may_go_out_on(self, first: Card) -> bool:
        """Whether a play of several cards that starts with this one may empty the hand."""
        return True

    def tails(self, first: Card, held: Cards, *, answering: bool) -> list[Tail] | None:
        """How those of `held` may follow a card in its move. None if it must go alone."""
        return None

    def effect_of_several(self, cards: Cards, effect: Effect) -> Effect:
        """What cards played together do, given what the last one would do alone."""
        return effect

    def most_cards(self) -> int:
        """The size of hand at which any draw stops; 0 for none."""
        return 0

    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        """Change the round, after the move's own effect and before the round may end."""

    def after_last_draw(self, state: RoundState) -> None:
        """Change the round, after its last card's penalty and before the cards are counted."""

    def score(self, result: RoundResult, out: Collection[int], teams: TeamsBySeat) -> RoundResult:
        """The round's score sheet, given what it would otherwise be and who had already left."""
        return result
