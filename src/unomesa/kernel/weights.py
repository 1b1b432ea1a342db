"""The weights of `hard`, as `uno tune` wrote them. Pure Python."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources

from unomesa.kernel.traits import ONE, TRAITS

WEIGHT_ONE = 1000  # weights are whole thousandths
SCORE_ONE = ONE * WEIGHT_ONE  # the gap that made a move e times likelier while tuning


@cache
def shipped() -> dict[str, dict[str, int]]:
    """Each trait's weight, for a `duel` and for a `table` of three or more."""
    text = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def weights_for(players: int) -> list[int]:
    """In the order of TRAITS."""
    weights = shipped()["duel" if players == 2 else "table"]
    return [weights[trait] for trait in TRAITS]
