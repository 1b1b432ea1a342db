"""UNO as a PettingZoo environment. It needs the `ai` extra; docs/laboratory.md describes it."""

from __future__ import annotations

from importlib.util import find_spec

from unomesa.engine import Rules
from unomesa.engine.errors import native
from unomesa.text import UserError

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        f"unomesa.env: {UserError('needs_extra', extra='ai')}", name="pettingzoo"
    )

from unomesa.lab.environment import UnoEnv

__all__ = ["UnoEnv", "env"]


def env(players: int = 2, rules: str | Rules = "family", render_mode: str | None = None) -> UnoEnv:
    """An AEC environment for 2 to 20 players, under a preset's name or any `Rules`."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    return UnoEnv(native(players), rules, render_mode)
