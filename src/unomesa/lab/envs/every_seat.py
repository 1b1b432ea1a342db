"""UNO as a PettingZoo environment. docs/learning.md describes it."""

from __future__ import annotations

import operator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from unomesa.bots import Bot
from unomesa.engine import Cards, View
from unomesa.lab.envs.actions import actions_of
from unomesa.lab.envs.episodes import RENDER_MODES, EnvConfig, Episode

Observation = dict[str, NDArray[Any]]

_UINT8, _INT8 = np.dtype(np.uint8), np.dtype(np.int8)


class _Actions(spaces.Discrete[np.int64]):
    """Gymnasium's own `sample(mask)` takes as long as a whole step."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is None and type(mask) is np.ndarray and mask.shape == (int(self.n),):
            allowed = mask.nonzero()[0]
            if count := len(allowed):
                action: np.int64 = allowed[int(self.np_random.random() * count)]
                return action
        return super().sample(mask, probability)


class UnoEnv(AECEnv):  # type: ignore[misc]
    """`player_N` sits at seat N, and the dealer is drawn by lot."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "unomesa_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, config: EnvConfig) -> None:
        self._config, players = config, config.players
        self.rules, self.render_mode = config.rules, config.render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        self._actions = actions_of(self.rules.edition)
        self.action_names, self.observation_parts = config.action_names, config.parts
        self.state_space = config.row_space(players - 1)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: _Actions(len(self.action_names)) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self._chance = np.random.default_rng()
        self._stepped: Episode | None = None
        self._planned: Cards = ()  # the cards of the play that `ask` last began

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=self._config.row_space(),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        """`observation`, laid out as `observation_parts` says, and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """One action for each of `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The options are `dealer` and `position`. Without a seed, chance carries on."""
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._stepped = Episode(self._config, self._chance, options)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._stepped.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        """What the agent's seat knows. The mask is all zeros unless it is the one to act."""
        game, seat = self._game(), self._seats[agent]
        mask = bytearray(len(self.action_names))
        if seat == game.seat:
            for action in game.choices:
                mask[action] = 1
        return {
            "observation": np.frombuffer(game.row(seat), _UINT8),
            "action_mask": np.frombuffer(mask, _INT8),
        }

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Act for `agent_selection`. A masked action raises ValueError and changes nothing."""
        game = self._game()
        if not self.agents:
            raise RuntimeError("the round is over: call reset()")
        if not game.choices:
            self._was_dead_step(action)
            return
        game.take(self._allowed(action, game))
        if game.choices:
            self.agent_selection = self.possible_agents[game.seat]
        else:
            self._pay_out(game)
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """The agent's whole view, history included, for an encoding of one's own."""
        return self._game().round.view(self._seats[agent])

    def ask(self, bot: Bot) -> int:
        """The action that a bot would take for `agent_selection`: an opponent, or a teacher."""
        game = self._game()
        if not game.choices:
            raise RuntimeError("the round is over: step each agent with None, then call reset()")
        if done := len(game.picked):
            on_plan = self._planned[:done] == game.picked and len(self._planned) > done
            return self._actions.of_card[self._planned[done]] if on_plan else self._actions.decline
        move = bot.choose(game.round.view(game.seat))
        if move is None:
            return self._allowed(self._actions.decline, game)
        game.round.check(game.seat, move)
        self._planned = move.cards
        (action,) = self._actions.by_action([move], game.seat, len(self.possible_agents))
        return action

    def render(self) -> str | None:
        """The table with every hand face up: for the researcher's eyes, not an agent's."""
        return self._game().render() if self.render_mode else None

    def state(self) -> NDArray[np.uint8]:
        """`player_0`'s observation, and then the other hands: for a critic, never for a policy."""
        return self._game().state()

    def close(self) -> None:
        """There is nothing to release."""

    def _game(self) -> Episode:
        if self._stepped is None:
            raise RuntimeError("there is no round yet: call reset()")
        return self._stepped

    def _allowed(self, action: Any, game: Episode) -> int:
        number = None if action is None else operator.index(action)
        if number is None or number not in game.choices:
            allowed = ", ".join(f"{n} ({self.action_names[n]})" for n in sorted(game.choices))
            raise ValueError(f"{self.agent_selection} cannot take action {number}, only {allowed}")
        return number

    def _pay_out(self, game: Episode) -> None:
        winner = game.winners[0] if game.match else game.round.winner
        info: dict[str, Any] = {"winner": self.possible_agents[winner or 0]}
        info |= {"scores": game.match.scores} if game.match else {"points": game.round.points}
        for agent, reward in zip(self._seats, self._config.rewards(game.winners), strict=True):
            self.rewards[agent], self.terminations[agent] = reward, True
            self.infos[agent] = info.copy()
        self._accumulate_rewards()
