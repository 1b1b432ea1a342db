"""The networks of `hard`, as `uno tune` wrote them.

A network is one matrix of whole numbers, with a row for each trait. Each column is a unit: it sums
the traits by its weights, and counts if that is above 0. The even units add to a move's score, and
the odd ones take from it.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from functools import cache
from importlib import resources

from unomesa.policy.stakes import ONE

UNITS = 32
WEIGHT_ONE = 8192
SCORE_ONE = ONE * WEIGHT_ONE  # a move that wins one more round in every round

Weights = dict[str, list[int]]  # by trait

UNIT_BITS = 24  # of a packed sum, with its sign: room for eight won rounds either way
_NETWORK_BITS = UNITS * UNIT_BITS
_HALF = 1 << UNIT_BITS - 1
_SIGNS = sum(_HALF << UNIT_BITS * unit for unit in range(UNITS))


@cache
def shipped() -> dict[str, Weights]:
    """The network for a `duel`, that for a `table` of three or more, and the `house` one."""
    text = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def name_for(players: int) -> str:
    """The network that judges a move by the base rules."""
    return "duel" if players == 2 else "table"


class Networks:
    """Networks side by side. A trait's weights in all their units are packed into one long integer,
    so that one product serves them all."""

    def __init__(self, *networks: Weights) -> None:
        self._rows: dict[str, int] = {}
        self._signs = sum(_SIGNS << _NETWORK_BITS * place for place in range(len(networks)))
        for place, weights in enumerate(networks):
            for name, row in weights.items():
                packed = sum(weight << UNIT_BITS * unit for unit, weight in enumerate(row))
                packed <<= _NETWORK_BITS * place
                self._rows[sys.intern(name)] = self._rows.get(name, 0) + packed

    def sums(self, traits: Mapping[str, int], sums: int = 0) -> int:
        """The units' sums, still packed, once these traits are added. Packed sums add up."""
        rows = self._rows
        for name, value in traits.items():
            if value:
                sums += rows[name] * value
        return sums

    def score(self, sums: int, place: int = 0) -> float:
        """What the sums over all its traits come to in one of the networks, in rounds won."""
        # With half its range added, a unit borrows from no other, and its top bit means "counts".
        units = sums + self._signs >> _NETWORK_BITS * place
        tops = units & _SIGNS
        counted = units & tops - (tops >> UNIT_BITS - 1)
        # As in the test for a multiple of 11, this remainder is the even units less the odd ones.
        return ((counted + _HALF) % (2 * _HALF + 1) - _HALF) / SCORE_ONE


@cache
def networks(*names: str) -> Networks:
    """Some of the shipped networks, ready to score moves."""
    return Networks(*(shipped()[name] for name in names))
