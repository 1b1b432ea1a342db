"""Learning house rules and the other decks, on the engine: the `house` network."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from unomesa.bots import house
from unomesa.bots.features import as_one_card, sight_of, stakes
from unomesa.bots.hard import options
from unomesa.bots.memory import Memory
from unomesa.bots.normal import NormalBot
from unomesa.engine import PRESETS, Move, Round, Rules, View
from unomesa.engine.results import Standing
from unomesa.kernel.hard import ROW_SIZE
from unomesa.kernel.learning import LONGEST_ROUND, Lessons, pick_by_lot, write_row
from unomesa.kernel.rng import key_for
from unomesa.kernel.state import SCRATCH, Array
from unomesa.lab.training.fitting import Fit, advantages, errors, whole
from unomesa.policy.stakes import ONE, payoff
from unomesa.policy.weights import UNITS, name_for

WIDTH = ROW_SIZE + len(house.HOUSE)
PRESET_ODDS = {"party": 0.36, "flip": 0.15, "no_mercy": 0.15, "modern": 0.06, "family": 0.28}
SWITCH_ODDS = {  # on top of `family`, which gets at least one
    "teams": 0.45,
    "seven_zero": 0.4,
    "jump_in": 0.2,
    "multi_play": 0.3,
    "finish_on_number": 0.25,
    "deflect": 0.2,
    "multi_action": 0.15,
    "runs": 0.15,
    "draw_ends_turn": 0.05,
    "draw_at_will": 0.25,
}
MATCHES: tuple[dict[str, object], ...] = ({"target": 0}, {}, {"scoring": "lowest"})
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 4, 4, 5)
NORMAL_SEATS = 0.3
RATE, CRITIC_RATE, DECAY = 1.5e-4, 6e-4, 2.5
TD_LAMBDA = 0.6
TEMPERATURE = 0.025, 0.012
REMEMBERED, REVIEWS = 400, 4  # batches that are kept, and how many are gone over with each new one


def learn(
    base: Mapping[str, Array], seed: int, steps: int, rounds: int, on_step: Callable[[], object]
) -> Array:
    """The network, from nothing, given the matrices of the base ones."""
    chance, rng = np.random.default_rng(int(key_for(seed))), random.Random(f"house {seed}")
    player, critic = Fit(WIDTH, UNITS, 0.002, chance), Fit(WIDTH, 64, 0.02, chance)
    # Rounds on the engine are slow, so each is learnt from several times.
    batches: deque[tuple[Lessons, Array]] = deque(maxlen=REMEMBERED)
    for step in range(steps):
        left = 1 - step / steps
        recorder = _Recorder(
            base, player, TEMPERATURE[1] + (TEMPERATURE[0] - TEMPERATURE[1]) * left**2, rng
        )
        for _ in range(rounds):
            recorder.play(*_any_table(rng))
        batches.append(recorder.lessons())
        for lessons, worths in (batches[-1], *rng.choices(batches, k=REVIEWS)):
            advantage = advantages(critic, lessons, TD_LAMBDA, CRITIC_RATE * (0.1 + left))
            blame = errors(lessons, worths + player.scores(lessons.rows), advantage)
            player.step(lessons.rows, blame, RATE * (0.1 + left), DECAY)
        on_step()
    return whole(player.settled)


def _any_table(rng: random.Random) -> tuple[Rules, int]:
    (name,), players = rng.choices(list(PRESET_ODDS), list(PRESET_ODDS.values())), 4
    switches: dict[str, object] = {}
    while name == "family" and not switches.keys() - {"draw_at_will"}:
        switches = {switch: True for switch, odds in SWITCH_ODDS.items() if rng.random() < odds}
    if "teams" not in switches:
        players = rng.choice(PLAYERS)
    switches |= rng.choices(MATCHES, (0.92, 0.04, 0.04))[0]
    return PRESETS[name].with_switches(**switches), players


class _Recorder:
    """Plays rounds, and writes down each choice of the seats that learn."""

    def __init__(
        self, base: Mapping[str, Array], player: Fit, temperature: float, rng: random.Random
    ) -> None:
        self._base, self._player, self._temperature, self._rng = base, player, temperature, rng
        self._scratches = np.zeros(1, SCRATCH)
        self._choices: list[tuple[Array, Array, Array, int]] = []  # rows, base scores, odds, made
        self._later: list[int] = []
        self._rewards: dict[int, float] = {}

    def play(self, rules: Rules, players: int) -> None:
        rng = self._rng
        round_ = Round.deal(rules, players, rng.randrange(players), rng.shuffle)
        round_.place_in(Standing(1, (0,) * players, last=False))
        normal = NormalBot(rng.getrandbits(32))
        latest: dict[int, int] = {}  # by seat: its last choice
        learners = {
            seat: (Memory(round_.view(seat)), rng.random() < 0.5)
            for seat in range(players)
            if not seat or rng.random() > NORMAL_SEATS
        }
        for _ in range(LONGEST_ROUND):
            for seat in _asked(round_):
                legal = round_.legal_moves(seat)
                if len(legal) == 1 and seat == round_.turn and not rules.book.following:
                    move: Move | None = legal[0]
                elif seat not in learners:
                    move = normal.choose(round_.view(seat, history=False))
                else:
                    count = len(self._choices)
                    move = self._try_move(round_.view(seat), *learners[seat])
                    if len(self._choices) > count:
                        if seat in latest:
                            self._later[latest[seat]] = count
                        latest[seat] = count
                if move:
                    round_.apply(seat, move.saying_uno() if move.cards else move)
                    break
        for seat, choice in latest.items():
            self._rewards[choice] = _reward(round_, seat)

    def _try_move(self, view: View, memory: Memory, recall: bool) -> Move | None:
        moves = options(view)
        moves = [move for move in moves if move and not view.left_after(move)] or moves
        if len(moves) == 1:
            return moves[0]
        sight = sight_of(view, memory.follow(view))
        weights = self._base[name_for(sight.players)]
        rivals = tuple(sight.after), tuple(sight.beyond), tuple(sight.before)
        rows, worths = np.empty((len(moves), WIDTH), np.float32), []
        for row, move in zip(rows, moves, strict=True):
            seen, number = as_one_card(view, sight, move)
            worths.append(write_row(rivals, seen[3:], number, self._scratches, weights, row))
        rows[:, ROW_SIZE:] = house.rows(view, memory, moves, worths, recall=recall)
        rows *= 1 / ONE
        base = np.array(worths, np.float32)
        odds = base + self._player.scores(rows)
        made = pick_by_lot(odds, self._temperature, self._rng.random())
        self._choices.append((rows, base, odds, made))
        self._later.append(-1)
        return moves[made]

    def lessons(self) -> tuple[Lessons, Array]:
        """The choices, and the base network's score for each row."""
        rows, worths, odds, made = zip(*self._choices, strict=True)
        sizes, rewards = list(map(len, odds)), np.zeros(len(made), np.float32)
        rewards[list(self._rewards)] = list(self._rewards.values())
        ends = np.cumsum(sizes)
        parts = np.concatenate(rows), np.concatenate(odds), ends, ends - sizes + made
        return Lessons(*parts, np.array(self._later), rewards), np.concatenate(worths)


def _asked(round_: Round) -> Iterator[int]:
    if (turn := round_.turn) is not None:
        yield from round_.off_turn_seats()
        yield turn


def _reward(round_: Round, seat: int) -> float:
    team = round_.rules.team_of(seat, round_.players)
    won = round_.winner in team
    points = (round_.points or 0) / (round_.players - len(team)) if won else round_.worth(seat)
    return payoff(won, min(points, 100), *stakes(round_.view(seat, history=False)))
