"""The scorepad's part of a state. docs/protocol.md describes each key."""

from typing import NotRequired

from typing_extensions import TypedDict


class PadHand(TypedDict):
    """What a player was left with, as it was entered, and what that is worth."""

    player: int
    worth: int
    cards: NotRequired[list[str]]
    total: NotRequired[int]
    knocked_out: NotRequired[bool]


class PadRound(TypedDict):
    """`gained` and `scores` go by `players`, and are null if the round no longer counts."""

    players: list[int]
    winner: int
    hands: list[PadHand]
    gained: list[int] | None
    scores: list[int] | None


class Pad(TypedDict):
    """Everyone is named by player. `winner` and `hands` are of the round being entered."""

    dealer: int | None
    starts: int | None
    winner: int | None
    hands: list[PadHand]
    rounds: list[PadRound]
    full: bool
    dearest_hand: int
