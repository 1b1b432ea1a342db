"""The switches that every game has, which the code of a round reads directly."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal


@dataclass(frozen=True, kw_only=True)
class BaseRules:
    """Each field is annotated with its values. `Rules` adds the edition and the house rules."""

    stacking: Literal["none", "draw2", "same", "mixed", "upwards"] = "draw2"
    draw4: Literal["no_color", "last_resort", "challenge", "free"] = "no_color"
    draw4_skips: bool = True
    color_first: bool = False
    draw_at_will: bool = False
    draw_until_playable: bool = False
    must_play_drawn: bool = False
    two_player_reverse_skips: bool = True
    last_card_draws: bool = True
    catch_window: Literal["next_move", "open"] = "next_move"
    uno_penalty: Annotated[int, range(11)] = 2
    draw2_points: Annotated[int, (10, 20)] = 10
    hand_size: Annotated[int, range(2, 16)] = 7
    target: Annotated[int, range(10_001)] = 500
    clockwise: bool = False
