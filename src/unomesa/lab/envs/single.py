"""One learner against bots, as a Gymnasium environment. docs/learning.md describes it."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unomesa.engine import View
from unomesa.engine.errors import native
from unomesa.lab.arena.entrants import Entrant
from unomesa.lab.envs.episodes import RENDER_MODES, EnvConfig, Episode

Row = NDArray[np.uint8]

_MOST_DEALS = 1000


def warn_of_masked() -> None:
    """Gymnasium lets an agent take any action of the space, so this cannot be an error."""
    warnings.warn("a masked action loses the episode: choose by action_masks()", stacklevel=3)


class LearnerEpisode:
    """An episode that stops only at the real choices of its learners: the seats with no bot."""

    def __init__(
        self,
        config: EnvConfig,
        seats: Sequence[Entrant | None],
        chance: np.random.Generator,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        for _ in range(_MOST_DEALS):  # an episode in which they have no choice teaches nothing
            self.episode = Episode(config, chance, options)
            self._bots = [s.create(int(chance.integers(2**32))) if s else None for s in seats]
            self._play_on()
            if self.episode.choices:
                return
        raise ValueError("the learner never has a choice to make from this start")

    def take(self, action: int) -> None:
        """One of the episode's `choices`."""
        self.episode.take(action)
        self._play_on()

    def _play_on(self) -> None:
        episode = self.episode
        while episode.choices:
            if (bot := self._bots[episode.seat]) is not None:
                episode.play(bot.choose(episode.round.view(episode.seat)))
            elif len(episode.choices) == 1:
                episode.take(*episode.choices)
            else:
                break


class UnoGymEnv(gymnasium.Env[Row, np.int64]):
    """The learner has seat 0, and the opponents have the next ones."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (as Gymnasium's)

    def __init__(self, config: EnvConfig, opponents: Sequence[Entrant]) -> None:
        self.rules, self.render_mode = config.rules, config.render_mode
        self.action_names, self.observation_parts = config.action_names, config.parts
        self.action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = config.row_space()
        self.state_space = config.row_space(len(opponents))
        self._config, self._seats = config, [None, *opponents]
        self._learner: LearnerEpisode | None = None
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Row, dict[str, Any]]:
        """Play up to the learner's first choice. The options are `dealer` and `position`."""
        super().reset(seed=native(seed))
        self._learner = LearnerEpisode(self._config, self._seats, self.np_random, options)
        self._over = False
        return self._seen({})

    def step(self, action: Any) -> tuple[Row, float, bool, bool, dict[str, Any]]:
        """Act, and play on to the learner's next choice. A masked action loses the episode."""
        learner, action = self._game(), operator.index(action)
        if self._over:
            raise RuntimeError("the episode is over: call reset()")
        if not 0 <= action < len(self.action_names):
            raise ValueError(f"an action is 0 to {len(self.action_names) - 1}, not {action}")
        reward, info = 0.0, {}
        if action not in learner.episode.choices:
            warn_of_masked()
            reward, info, self._over = -1.0, {"is_success": False, "illegal": True}, True
        else:
            learner.take(action)
            if not learner.episode.choices:
                reward, self._over = self._config.rewards(learner.episode.winners)[0], True
                info = {"is_success": reward > 0}
        row, told = self._seen(info)
        return row, reward, self._over, False, told

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that are allowed now."""
        mask = np.zeros(len(self.action_names), np.bool_)
        mask[list(self._game().episode.choices)] = not self._over
        return mask

    def state(self) -> Row:
        """The observation, and then each opponent's hand: for a critic, never for a policy."""
        return self._game().episode.state()

    def view(self) -> View:
        """The learner's whole view, history included, for an encoding of one's own."""
        return self._game().episode.round.view(0)

    def render(self) -> Any:
        """The table with every hand face up."""
        return self._game().episode.render()

    def _seen(self, info: dict[str, Any]) -> tuple[Row, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().view(np.int8)  # as `action_space.sample` takes it
        return np.frombuffer(self._game().episode.row(0), np.uint8), info | {"action_mask": mask}

    def _game(self) -> LearnerEpisode:
        if self._learner is None:
            raise RuntimeError("there is no episode yet: call reset()")
        return self._learner
