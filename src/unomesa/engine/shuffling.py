"""The shuffles that a round has when its caller gives none."""

from __future__ import annotations

import random
from typing import Any

from unomesa.engine.cards import Card, Shuffle


def system_shuffle(cards: list[Card]) -> None:
    """Shuffle with the operating system's randomness."""
    random.SystemRandom().shuffle(cards)


def fork(shuffle: Shuffle) -> Shuffle:
    """One that carries on as a `random.Random`'s would, without moving it; or else the system's."""
    if isinstance(shuffle, _Forked):
        return _Forked(shuffle.state)
    owner: Any = getattr(shuffle, "__self__", None)
    return _Forked(owner.getstate()) if type(owner) is random.Random else system_shuffle


class _Forked:
    """Most copies of a round never shuffle, and a generator costs more than the rest of a copy."""

    def __init__(self, state: tuple[Any, ...]) -> None:
        self.state = state

    def __call__(self, cards: list[Card]) -> None:
        generator = random.Random(0)
        generator.setstate(self.state)
        generator.shuffle(cards)
        self.state = generator.getstate()
