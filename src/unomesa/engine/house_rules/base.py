"""Where a house rule has a say, from seating the table to scoring a round."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from unomesa.engine.cards import Card, Cards, Effect
from unomesa.engine.errors import Code
from unomesa.engine.moves import Move
from unomesa.engine.results import RoundResult

if TYPE_CHECKING:
    from unomesa.engine.rules import Rules
    from unomesa.engine.state import RoundState


class HouseRule:
    """A rule overrides the hooks that it needs. They are asked only while it is on."""

    values: Sequence[bool | int | str] = (False, True)  # of its switch; the first is off
    changes_round = True  # if not, any client can play by it
    lowest_leads = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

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

    def followers(self, state: RoundState, seat: int, played: Cards, held: Cards) -> Cards | None:
        """Those of `held` that may come next in a move. None if such a play is one card only."""
        return None

    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        """Change the round, after the move's own effect and before the round may end."""

    def score(self, result: RoundResult, out: Collection[int]) -> RoundResult:
        """The round's score sheet, given what it would otherwise be and who had already left."""
        return result
