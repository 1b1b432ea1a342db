"""Why a move is refused."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from unomesa.engine.cards import Card, Color, Side


class Code(StrEnum):
    """The stable name of each kind of refusal. docs/api.md says what each means."""

    NO_SUCH_SEAT = "no_such_seat"
    ROUND_OVER = "round_over"
    NOT_YOUR_TURN = "not_your_turn"
    NAME_COLOR_FIRST = "name_color_first"
    NO_COLOR_TO_NAME = "no_color_to_name"
    CARD_NOT_HELD = "card_not_held"
    NO_MATCH = "no_match"
    COLOR_FIRST = "color_first"
    DRAW4_HAS_COLOR = "draw4_has_color"
    DRAW4_NOT_LAST_RESORT = "draw4_not_last_resort"
    ONLY_DRAWN_CARD = "only_drawn_card"
    NOT_AN_ANSWER = "not_an_answer"
    FINISH_ON_NUMBER = "finish_on_number"
    NOT_IDENTICAL = "not_identical"
    WILD_NEEDS_COLOR = "wild_needs_color"
    SWAP_NEEDS_SEAT = "swap_needs_seat"
    NO_SWAP = "no_swap"
    ONE_CARD_ONLY = "one_card_only"
    NOT_SAME_NUMBER = "not_same_number"
    MUST_PLAY = "must_play"
    MUST_ANSWER = "must_answer"
    ALREADY_DREW = "already_drew"
    DRAW_BEFORE_PASSING = "draw_before_passing"
    MUST_PLAY_DRAWN = "must_play_drawn"
    NOTHING_TO_CHALLENGE = "nothing_to_challenge"
    NO_UNO_TO_SAY = "no_uno_to_say"
    NOTHING_TO_CATCH = "nothing_to_catch"
    OUT_OF_ROUND = "out_of_round"
    NOT_SAME_SYMBOL = "not_same_symbol"
    NOT_A_RUN = "not_a_run"
    UNKNOWN = "unknown"  # never sent: what a newer version's code is read as

    @classmethod
    def from_wire(cls, code: str) -> Code:
        """The code that a server sent, or UNKNOWN."""
        return cls(code) if code in tuple(cls) else cls.UNKNOWN


@dataclass(frozen=True, slots=True)
class Refusal:
    """A code, and what a sentence needs to explain it. It holds nothing hidden from the mover."""

    code: Code
    card: Card | None = None
    top: Card | None = None
    color: Color | None = None
    penalty: int = 0
    side: Side | None = field(default=None, repr=False)  # which names the colours have


class IllegalMove(ValueError):
    """The rules forbid this move now. Nothing has changed."""

    def __init__(self, refusal: Refusal, attempt: str = "") -> None:
        super().__init__(refusal, attempt)
        self.refusal = refusal
        self.attempt = attempt

    @property
    def code(self) -> str:
        """The stable code, one of `Code`."""
        return self.refusal.code.value

    def __str__(self) -> str:
        return f"{self.attempt}: {self.code}" if self.attempt else self.code
