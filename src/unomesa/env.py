"""UNO for learners. It needs the `ai` extra; docs/learning.md describes it."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from unomesa.engine import Rules
from unomesa.engine.errors import native, quoted
from unomesa.text import UserError

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        f"unomesa.env: {UserError('needs_extra', extra='ai')}", name="pettingzoo"
    )

import gymnasium
from gymnasium.vector import AutoresetMode

from unomesa.lab.arena.entrants import BotSpec, enter
from unomesa.lab.envs.episodes import EnvConfig
from unomesa.lab.envs.every_seat import UnoEnv
from unomesa.lab.envs.observation import VERSION, check_version
from unomesa.lab.envs.policies import PolicyBot, encode
from unomesa.lab.envs.single import UnoGymEnv

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv

    from unomesa.lab.envs.vector import UnoVectorEnv

__all__ = ["PolicyBot", "UnoEnv", "encode", "env", "gym_env", "sb3_env", "vector_env"]

gymnasium.register("Uno-v0", f"{__name__}:gym_env", vector_entry_point=f"{__name__}:vector_env")


def env(
    players: int = 2,
    rules: str | Rules = "family",
    render_mode: str | None = None,
    *,
    episode: str = "round",
    version: int = VERSION,
) -> UnoEnv:
    """A PettingZoo AEC environment for 2 to 20 players, under a preset's name or any `Rules`."""
    check_version(version)
    return UnoEnv(EnvConfig(native(players), _rules(rules), episode, render_mode))


def gym_env(
    opponents: Sequence[BotSpec] = ("hard",),
    rules: str | Rules = "family",
    *,
    episode: str = "round",
    render_mode: str | None = None,
) -> UnoGymEnv:
    """A Gymnasium environment for one learner. An opponent is whatever the arena can seat."""
    seats = [enter(opponent) for opponent in _listed(opponents)]
    return UnoGymEnv(EnvConfig(1 + len(seats), _rules(rules), episode, render_mode), seats)


def vector_env(
    num_envs: int,
    opponents: Sequence[BotSpec] = ("hard",),
    rules: str | Rules = "family",
    *,
    episode: str = "round",
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
) -> UnoVectorEnv:
    """So many games of `gym_env` at once. The learner also plays each opponent named `self`."""
    from unomesa.lab.envs.vector import MOST_GAMES, UnoVectorEnv  # it loads Numba

    if type(games := native(num_envs)) is not int or not 1 <= games <= MOST_GAMES:
        raise ValueError(f"num_envs is 1 to {MOST_GAMES}, not {quoted(num_envs)}")
    seats = [None if seat == "self" else enter(seat) for seat in _listed(opponents)]
    config = EnvConfig(1 + len(seats), _rules(rules), episode)
    return UnoVectorEnv(games, config, seats, AutoresetMode(autoreset_mode))


def sb3_env(
    num_envs: int,
    opponents: Sequence[BotSpec] = ("hard",),
    rules: str | Rules = "family",
    *,
    episode: str = "round",
) -> VecEnv:
    """`vector_env` as a monitored `VecEnv` of Stable-Baselines3. It needs the `sb3` extra."""
    if find_spec(needed := "stable_baselines3") is None:
        raise ModuleNotFoundError(f"sb3_env: {UserError('needs_extra', extra='sb3')}", name=needed)
    from stable_baselines3.common.vec_env import VecMonitor

    from unomesa.lab.envs.sb3 import UnoVecEnv

    if "self" in _listed(opponents):
        raise ValueError("SB3 would credit one seat's rewards to another: 'self' needs vector_env")
    return VecMonitor(UnoVecEnv(vector_env(num_envs, opponents, rules, episode=episode)))


def _rules(rules: str | Rules) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def _listed(opponents: Sequence[BotSpec]) -> Sequence[BotSpec]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        raise ValueError(f"opponents is a list, such as ['hard'], not {quoted(opponents)}")
    return opponents
