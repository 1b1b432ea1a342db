"""Train an agent that beats `random`: python examples/train_agent.py

The policy is a softmax over the legal actions, each scored by a weighted sum of a few features.
It learns by natural policy gradient. Who wins a round is mostly luck, so each choice is judged by
something nearer: how the agent's lead in cards grew afterwards. It needs the `ai` extra.
"""

import argparse
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from unomesa import Color, Move, bots
from unomesa.env import env

Vector = NDArray[np.float64]

GAME = env(players=2)
HAND, COUNTS = GAME.observation_parts["hand"], GAME.observation_parts["counts"]
MOVES = [Move.parse(name) for name in GAME.action_names[: GAME.action_names.index("decline")]]
FEATURES = ["is a Wild", "lets us play again", "cards held in the colour it leaves"]
UPDATES, STEP, DISCOUNT = 4, 1.5, 0.9


def features(observation: NDArray[np.uint8], move: Move) -> list[float]:
    """What a move would do, in the terms of FEATURES."""
    held = dict(zip(Color, observation[HAND][:52].reshape(4, 13).sum(axis=1), strict=True))
    color = move.color or (move.card and move.card.color)
    rank = move.card and move.card.rank
    return [rank == "W", rank in ("S", "R"), held[color] if color else 0]


def play(weights: Vector, chance: np.random.Generator) -> tuple[bool, list[tuple[Vector, float]]]:
    """A round as player_0: whether it won, and each choice's gradient and discounted gain."""
    GAME.reset(seed=int(chance.integers(2**62)))
    opponent = bots.create("random", seed=int(chance.integers(2**62)))
    leads, gradients = [], {}
    for step, agent in enumerate(GAME.agent_iter()):
        seen, _, over, _, _ = GAME.last()
        own, other = seen["observation"][COUNTS].tolist()
        leads.append(other - own if agent == "player_0" else own - other)
        legal = seen["action_mask"].nonzero()[0].tolist()
        if over:
            break
        if len(legal) == 1:
            GAME.step(legal[0])
        elif agent == "player_1":
            GAME.step(GAME.ask(opponent))
        else:
            rows = np.array([features(seen["observation"], MOVES[n]) for n in legal], dtype=float)
            odds = np.exp(rows @ weights)
            odds /= odds.sum()
            pick = chance.choice(len(legal), p=odds)
            gradients[step] = rows[pick] - odds @ rows
            GAME.step(legal[pick])
    gains, fading = np.diff(leads), DISCOUNT ** np.arange(len(leads))
    lessons = [(g, gains[at:] @ fading[: len(gains) - at]) for at, g in gradients.items()]
    return GAME.rewards["player_0"] > 0, lessons


def main() -> None:
    """Train, then play fresh rounds with the weights fixed."""
    parser = argparse.ArgumentParser(description="Train an agent against the random bot.")
    parser.add_argument("--train", type=int, default=2000, help="rounds to learn from")
    parser.add_argument("--test", type=int, default=2000, help="rounds to be measured on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, weights = np.random.default_rng(options.seed), np.zeros(len(FEATURES))

    for _ in range(UPDATES):
        rounds = [play(weights, chance)[1] for _ in range(options.train // UPDATES)]
        gradients, gains = map(np.array, zip(*chain(*rounds), strict=True))
        direction = np.linalg.lstsq(gradients, gains - gains.mean())[0]
        weights += STEP * direction / np.linalg.norm(direction)
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{weight:+5.1f}  {name}")

    rate = np.mean([play(weights, chance)[0] for _ in range(options.test)])
    margin = 1.96 * (rate * (1 - rate) / options.test) ** 0.5
    print(f"Won {rate:.1%} (+/- {margin:.1%}) of {options.test} rounds against random.")


if __name__ == "__main__":
    main()
