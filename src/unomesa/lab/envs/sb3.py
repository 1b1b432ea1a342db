"""The vector environment, as Stable-Baselines3 takes it. docs/learning.md describes it."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from unomesa.lab.envs.vector import Array, UnoVectorEnv


class UnoVecEnv(VecEnv):  # type: ignore[misc]
    """SB3 thinks of separate environments. Here they are rows of one, and share its attributes."""

    def __init__(self, games: UnoVectorEnv) -> None:
        self.games, self.action_masks, self.state = games, games.action_masks, games.state
        self.action_names, self.observation_parts = games.action_names, games.observation_parts
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)

    def reset(self) -> Array:
        """Start every game afresh, from the last `seed()` if there has been one since."""
        rows, _ = self.games.reset(seed=self._seeds[0], options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return rows

    def step_async(self, actions: Array) -> None:
        """Keep the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Act in each game. One that ends starts again at once."""
        rows, rewards, ended, _, told = self.games.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for game in np.flatnonzero(ended):
            infos[game] = {
                "terminal_observation": told["final_obs"][game],
                "TimeLimit.truncated": False,
                "is_success": bool(rewards[game] > 0),
            }
        return rows, rewards.astype(np.float32), ended, infos

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Each game's row of `action_masks` or of `state`."""
        if method_name not in ("action_masks", "state"):
            raise AttributeError(f"a game has action_masks and state, but no method {method_name}")
        rows = getattr(self.games, method_name)(*args, **kwargs)
        return list(rows if indices is None else rows[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """The same value for each game."""
        return [getattr(self.games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """For all the games at once."""
        if indices is not None:
            raise ValueError("the games share their attributes: leave `indices` out")
        setattr(self.games, attr_name, value)

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        """No game has a wrapper of its own."""
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """Close the games."""
        self.games.close()
