"""The head start to suggest for a child. `python -m benchmarks.head_starts` measures the table."""

from __future__ import annotations

import json
from importlib.resources import files

from unomesa.engine import Rules
from unomesa.engine.setup.dealing import FEWEST_DEALT

# For each number of players: the share of rounds that a beginner wins with 0, 1, 2... cards fewer.
_MEASURED: dict[str, list[float]] = json.loads(
    (files("unomesa.rooms.play") / "head_starts.json").read_bytes()
)


def suggested_head_start(rules: Rules, players: int) -> int:
    """The fewest cards with which a beginner wins their share of the rounds."""
    seats = min(map(int, _MEASURED), key=lambda count: abs(count - players))
    enough = (cards for cards, won in enumerate(_MEASURED[str(seats)]) if won >= 1 / seats)
    most = rules.hand_size - FEWEST_DEALT
    return min(next(enough, most), most)
