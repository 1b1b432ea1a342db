"""Many games at once, as a Gymnasium vector environment. docs/learning.md describes it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from unomesa import kernel
from unomesa.engine import Move
from unomesa.engine.errors import native
from unomesa.kernel import batch, state
from unomesa.lab.arena.entrants import Entrant
from unomesa.lab.envs import observation
from unomesa.lab.envs.actions import actions_of
from unomesa.lab.envs.episodes import EnvConfig
from unomesa.lab.envs.single import LearnerEpisode, warn_of_masked
from unomesa.policy import bits

Array = NDArray[Any]

MOST_GAMES = 1_000_000
_GOES_ON, _MASKED = -1, -2  # instead of a winner
_RESTART = -1  # instead of an action


class _Step(NamedTuple):
    """What a step tells, game by game. Both ways of playing fill in the same arrays."""

    rows: Array
    last_rows: Array  # where an episode ended: for the seat that acted
    masks: Array
    seats: Array
    winners: Array  # a seat of the winning team


class UnoVectorEnv(VectorEnv[Array, Array, Array]):
    """Seat 0 of every game is the learner's, and so is each seat that has no bot."""

    single_observation_space: spaces.Box

    def __init__(
        self,
        games: int,
        config: EnvConfig,
        opponents: Sequence[Entrant | None],
        mode: AutoresetMode,
    ) -> None:
        if mode is AutoresetMode.DISABLED:
            raise ValueError("autoreset_mode is SAME_STEP or NEXT_STEP, not DISABLED")
        self.metadata = {"autoreset_mode": mode}
        self._restarts = mode is AutoresetMode.SAME_STEP
        self.num_envs, self.rules, self._players = games, config.rules, config.players
        self.action_names, self.observation_parts = config.action_names, config.parts
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = config.row_space()
        self.action_space = batch_space(self.single_action_space, games)
        self.observation_space = batch_space(self.single_observation_space, games)
        self._width, self._self_play = config.parts["scores"].stop, None in opponents
        # By winner, then seat. The last two rows are for _MASKED and _GOES_ON.
        others = [1 / (config.players - 1)] * config.players, [0.0] * config.players
        teams = (config.rules.team_of(seat, config.players) for seat in range(config.players))
        self._rewards = np.array([*map(config.rewards, teams), *others])
        seats = [None, *opponents]
        compiled = _is_compiled(config, seats)
        self.engine = "kernel" if compiled else "reference"
        self._games = (_OnKernel if compiled else _OnEngine)(games, config, seats)
        self._last: _Step | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start every game afresh. Without a seed, chance carries on from the last one."""
        if options:
            raise ValueError("a vector environment takes no options: gym_env and env do")
        super().reset(seed=native(seed))
        self._games.start(self.np_random, step := self._blank())
        self._last = step
        return step.rows, self._infos(step)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Act in each game, and play on to its next choice, in a new episode if that one ended."""
        acted, actions = self._latest().seats, self._checked(actions)
        if not self._restarts:
            actions[self._latest().winners != _GOES_ON] = _RESTART
        self._games.advance(actions, self._restarts, step := self._blank())
        self._last, ended = step, step.winners != _GOES_ON
        if not self._restarts:  # the next action is ignored, so any is allowed
            step.rows[ended], step.seats[ended] = step.last_rows[ended], acted[ended]
            step.masks[ended] = True
        infos = self._infos(step)
        by_seat = self._rewards.take(step.winners, axis=0)
        if np.count_nonzero(masked := step.winners == _MASKED):
            warn_of_masked()
            by_seat[masked, acted[masked]] = -1
            infos |= {"illegal": masked, "_illegal": masked}
        if self._restarts and np.count_nonzero(ended):
            infos |= {"final_obs": step.last_rows, "_final_obs": ended}
            infos |= {"final_info": {}, "_final_info": ended}
        if not self._self_play:
            return step.rows, by_seat[:, 0].copy(), ended, np.zeros(self.num_envs, np.bool_), infos
        infos |= {"rewards": by_seat, "_rewards": ended}
        rewards = by_seat[np.arange(self.num_envs), acted]
        return step.rows, rewards, ended, np.zeros(self.num_envs, np.bool_), infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Games by actions: those that are allowed now. Each game allows at least two."""
        return self._latest().masks

    def state(self) -> Array:
        """Each game's observation, and then the other hands: for a critic, never for a policy."""
        step = self._latest()
        others = (step.seats[:, None] + np.arange(1, self._players)) % self._players
        hands = self._games.hands()[np.arange(self.num_envs)[:, None], others]
        return np.concatenate((step.rows, hands.reshape(self.num_envs, -1)), axis=1)

    def _infos(self, step: _Step) -> dict[str, Any]:
        everywhere = np.ones(self.num_envs, np.bool_)
        infos = {"action_mask": step.masks.view(np.int8), "_action_mask": everywhere}
        return (
            infos | {"seat": step.seats.copy(), "_seat": everywhere} if self._self_play else infos
        )

    def _blank(self) -> _Step:
        rows = self.num_envs, self._width
        masks = np.zeros((self.num_envs, len(self.action_names)), np.bool_)
        seats, winners = np.full((2, self.num_envs), _GOES_ON, np.int64)
        return _Step(np.empty(rows, np.uint8), np.zeros(rows, np.uint8), masks, seats, winners)

    def _latest(self) -> _Step:
        if self._last is None:
            raise RuntimeError("there are no games yet: call reset()")
        return self._last

    def _checked(self, actions: Any) -> Array:
        given, count = np.asarray(actions), len(self.action_names)
        whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (whole and given.min() >= 0 and given.max() < count):
            raise ValueError(f"a step takes {self.num_envs} whole numbers from 0 to {count - 1}")
        return np.array(given, np.int64)


def _is_compiled(config: EnvConfig, seats: Sequence[Entrant | None]) -> bool:
    ours = all(seat is None or seat.level in kernel.BOTS for seat in seats)
    if config.episode == "round":
        return ours and kernel.can_search(config.rules)
    return ours and kernel.lacks(config.rules) is None


class _OnEngine:
    def __init__(self, games: int, config: EnvConfig, seats: Sequence[Entrant | None]) -> None:
        self._count, self._config, self._seats = games, config, seats

    def start(self, chance: np.random.Generator, step: _Step) -> None:
        self._chances = chance.spawn(self._count)
        self._learners = [LearnerEpisode(self._config, self._seats, each) for each in self._chances]
        self._show(step)

    def advance(self, actions: Array, restarts: bool, step: _Step) -> None:
        for game, action in enumerate(actions.tolist()):
            learner, chance = self._learners[game], self._chances[game]
            episode, seat = learner.episode, learner.episode.seat
            winner = _GOES_ON if action == _RESTART else _MASKED
            if action in episode.choices:
                learner.take(action)
                winner = _GOES_ON if episode.choices else episode.winners[0]
            step.winners[game] = winner
            if winner != _GOES_ON:
                step.last_rows[game] = np.frombuffer(episode.row(seat), np.uint8)
            if action == _RESTART or (restarts and winner != _GOES_ON):
                self._learners[game] = LearnerEpisode(self._config, self._seats, chance)
        self._show(step)

    def hands(self) -> Array:
        hand, seats = self._config.parts["hand"], range(self._config.players)
        return np.array([[s.episode.row(n)[hand] for n in seats] for s in self._learners], np.uint8)

    def _show(self, step: _Step) -> None:
        for game, learner in enumerate(self._learners):
            step.seats[game] = seat = learner.episode.seat
            step.rows[game] = np.frombuffer(learner.episode.row(seat), np.uint8)
            step.masks[game, list(learner.episode.choices)] = True


class _OnKernel:
    def __init__(self, games: int, config: EnvConfig, seats: Sequence[Entrant | None]) -> None:
        rules, players = config.rules, config.players
        states = state.new_states(rules, players, games)
        if config.episode == "round":
            states["target"] = 0
        bots = [kernel.BOTS.index(seat.level) if seat else batch.LEARNER for seat in seats]
        self._tables = states, np.zeros(games, batch.MATCH), np.array(bots, np.int64)
        self._policy = np.zeros(1, state.SCRATCH), state.weights_for(players)
        move_of, action_of = np.zeros(len(config.action_names), np.int64), np.full((2, 64), -1)
        for action, name in enumerate(config.action_names[: actions_of(rules.edition).decline]):
            move_of[action] = number = bits.move_number(Move.parse(name))
            action_of[int(name.startswith("color")), number] = action
        blank = observation.blank(rules, players, bool(states["target"][0]))
        starts = np.array([config.parts[name].start for name in batch.PARTS], np.int64)
        self._layout = np.array(bytearray(blank)), starts, move_of, action_of.astype(np.int64)
        self._cards = [bits.NUMBER_OF[card] for card in rules.book.edition.faces]

    def start(self, chance: np.random.Generator, step: _Step) -> None:
        self._key = np.uint64(chance.integers(2**63))
        self.advance(np.empty(0, np.int64), True, step)

    def advance(self, actions: Array, restarts: bool, step: _Step) -> None:
        seen, told = (step.rows, step.last_rows, step.masks), (step.seats, step.winners)
        batch.advance(
            self._tables, self._policy, self._layout, self._key, actions, restarts, seen, told
        )

    def hands(self) -> Array:
        return np.asarray(self._tables[0]["copies"][:, : len(self._tables[2]), self._cards])
