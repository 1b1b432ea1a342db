"""Train an agent with REINFORCE until it beats `random`: python examples/train_agent.py

It needs the `ai` extra, and takes a quarter of a minute. The policy is a softmax over the legal actions,
each scored by a weighted sum of a few features of the observation.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from unomesa import Color, Move, bots
from unomesa.env import UnoEnv, env

Vector = NDArray[np.float64]

COLORS = list(Color)
RANKS = ["S", "R", "+2", "W", "+4"]
FEATURES = [*RANKS, "cards held in the colour it leaves", "the opponent drew on that colour"]
LEARNING_RATE = 0.03


def features(game: UnoEnv, observation: NDArray[np.uint8], action: int) -> Vector:
    """What an action would do, in the terms of FEATURES."""
    move, parts = Move.parse(game.action_names[action]), game.observation_parts
    row = np.zeros(len(FEATURES))
    if move.card and move.card.rank in RANKS:
        row[RANKS.index(move.card.rank)] = 1
    if color := move.color or (move.card and move.card.color):
        held = observation[parts["hand"]][:52].reshape(4, 13).sum(axis=1)
        drew_on = observation[parts["tells"]].reshape(-1, 8)[1, :4]
        row[-2:] = held[COLORS.index(color)] / 2, drew_on[COLORS.index(color)]
    return row


def play(game: UnoEnv, weights: Vector, chance: np.random.Generator) -> tuple[float, Vector]:
    """A round as player_0: its reward, and the gradient of its actions' log-probability."""
    game.reset(seed=int(chance.integers(2**62)))
    opponent = bots.create("random", seed=int(chance.integers(2**62)))
    gradient = np.zeros_like(weights)
    for agent in game.agent_iter():
        seen, _, over, _, _ = game.last()
        legal = seen["action_mask"].nonzero()[0].tolist()
        if over:
            break
        if len(legal) == 1:
            game.step(legal[0])
        elif agent == "player_1":
            game.step(game.ask(opponent))
        else:
            rows = np.array([features(game, seen["observation"], action) for action in legal])
            scores = rows @ weights
            odds = np.exp(scores - scores.max())
            odds /= odds.sum()
            pick = chance.choice(len(legal), p=odds)
            gradient += rows[pick] - odds @ rows
            game.step(legal[pick])
    return game.rewards["player_0"], gradient


def main() -> None:
    """Train, then play fresh rounds with the weights fixed."""
    parser = argparse.ArgumentParser(description="Train an agent against the random bot.")
    parser.add_argument("--train", type=int, default=3000, help="rounds to learn from")
    parser.add_argument("--test", type=int, default=2000, help="rounds to be measured on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    game, chance = env(players=2), np.random.default_rng(options.seed)

    weights, usual_reward = np.zeros(len(FEATURES)), 0.0
    for _ in range(options.train):
        reward, gradient = play(game, weights, chance)
        weights += LEARNING_RATE * (reward - usual_reward) * gradient
        usual_reward += 0.01 * (reward - usual_reward)
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{weight:+6.2f}  {name}")

    wins = sum(play(game, weights, chance)[0] > 0 for _ in range(options.test))
    rate = wins / options.test
    margin = 1.96 * (rate * (1 - rate) / options.test) ** 0.5
    print(f"Won {rate:.1%} (+/- {margin:.1%}) of {options.test} rounds against random.")


if __name__ == "__main__":
    main()
