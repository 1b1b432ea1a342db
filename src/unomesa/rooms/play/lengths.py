"""How long a match will take, for the lobby. `python -m benchmarks.lengths` measures the table."""

from __future__ import annotations

import json
from functools import lru_cache
from importlib.resources import files
from typing import Any

from unomesa.engine import PRESETS, SWITCHES, Rules
from unomesa.rooms.play.pace import SPEEDS

PERSON_SECONDS = 4.0  # a move: one family's evening ran at 3 to 6
BOT_SECONDS = 0.8  # a move, with the waits for big moments
SHEET_SECONDS = 20.0  # between two rounds
OFFERED_MINUTES = (15, 30)

# For each preset and number of players: the moves in a round, and the rounds in a match.
_MEASURED: dict[str, dict[str, list[float]]] = json.loads(
    (files("unomesa.rooms.play") / "lengths.json").read_bytes()
)


@lru_cache(maxsize=256)
def lengths(rules: Rules, people: int, bots: int, speed: str) -> dict[str, Any]:
    """The minutes that these rules will take, and the values of `rounds` to choose from."""
    preset, seats = rules.nearest_preset(), max(people + bots, 2)
    measured = _MEASURED[preset]
    moves, whole = measured[min(measured, key=lambda count: abs(int(count) - seats))]
    move = ((seats - bots) * PERSON_SECONDS + bots * BOT_SECONDS * SPEEDS[speed]) / seats
    a_round = (moves * move * rules.hand_size / PRESETS[preset].hand_size + SHEET_SECONDS) / 60
    whole = max(whole * rules.target / PRESETS[preset].target, 1)

    def minutes(rounds: int) -> int:
        exact = a_round * min(rounds or whole, whole)
        return max(round(exact), 1) if exact < 10 else 5 * round(exact / 5)

    timed = (round(offered / a_round) for offered in OFFERED_MINUTES)
    shorter = {1, *(rounds for rounds in timed if rounds in SWITCHES["rounds"] and rounds)}
    shorter = {rounds for rounds in shorter if rounds < 0.85 * whole}
    # Of those that take as long, the whole match is offered, or else the fewest rounds.
    by_minutes = {minutes(rounds): rounds for rounds in [*sorted(shorter, reverse=True), 0]}
    by_minutes[minutes(rules.rounds)] = rules.rounds
    choices = [*sorted(filter(None, by_minutes.values())), 0]
    return {
        "minutes": minutes(rules.rounds),
        "choices": [{"rounds": rounds, "minutes": minutes(rounds)} for rounds in choices],
    }
