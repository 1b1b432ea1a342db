"""Our bots, by name."""

from __future__ import annotations

from collections.abc import Callable

from unomesa.bots.base import Bot
from unomesa.bots.baseline import BaselineBot
from unomesa.bots.expert import ExpertBot
from unomesa.bots.hard import HardBot
from unomesa.bots.normal import NormalBot
from unomesa.bots.simple import EasyBot, RandomBot
from unomesa.engine.errors import native, quoted

_BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
    "expert": ExpertBot,
    "baseline": BaselineBot,
}

NAMES = tuple(_BOTS)
"""Every bot that `create` knows."""

LEVELS = tuple(name for name in NAMES if name != "baseline")
"""The bots that can be seated at a table, weakest first."""


def create(name: str, seed: int | None = None) -> Bot:
    """A bot by name. The same seed and the same views give the same moves."""
    if name not in _BOTS:
        raise ValueError(f"there is no bot {quoted(name)}: choose from {', '.join(_BOTS)}")
    return _BOTS[name](native(seed))
