"""The networks of `hard`, as `uno tune` wrote them.

A network is one matrix of whole numbers, with a row for each trait. Each column is a unit: it sums
the traits by its weights, and counts if that is above 0. The even units add to a move's score, and
the odd ones take from it.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from operator import mul

from unomesa.policy.stakes import ONE

UNITS = 32
WEIGHT_ONE = 8192
SCORE_ONE = ONE * WEIGHT_ONE  # a move that wins one more round in every round

Weights = dict[str, list[int]]  # by trait


@cache
def shipped() -> dict[str, Weights]:
    """The network for a `duel`, that for a `table` of three or more, and the `house` one."""
    text = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def name_for(players: int) -> str:
    """The network that judges a move by the base rules."""
    return "duel" if players == 2 else "table"


class Network:
    """Each row is packed into one long integer, so that one product serves every unit."""

    def __init__(self, rows: Iterable[Sequence[int]]) -> None:
        rows = list(rows)
        self._rows = [sum(weight << 32 * unit for unit, weight in enumerate(row)) for row in rows]
        self._signs = sum(1 << 32 * unit + 31 for unit in range(len(rows[0])))
        self._units = struct.Struct(f"<{len(rows[0])}i")

    def sums(self, traits: Iterable[int], first: int = 0) -> int:
        """The units' sums, still packed, for the traits from this row on. Packed sums add up."""
        return sum(map(mul, traits, self._rows[first:]))

    def score(self, sums: int) -> int:
        """What the sums over all the traits come to."""
        # Adding the sign bits keeps a negative sum from borrowing from the next unit's.
        packed = (sums + self._signs ^ self._signs).to_bytes(self._units.size, "little")
        units = [unit if unit > 0 else 0 for unit in self._units.unpack(packed)]
        return int(sum(units[::2]) - sum(units[1::2]))


@cache
def network(name: str) -> Network:
    """One of the shipped networks, ready to score moves."""
    return Network(shipped()[name].values())
