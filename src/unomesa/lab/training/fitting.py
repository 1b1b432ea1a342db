"""Fitting a network to choices and what came of them. docs/bots.md explains the method."""

from __future__ import annotations

import numpy as np

from unomesa.kernel.learning import Lessons, average_rows, look_back
from unomesa.kernel.state import Array
from unomesa.policy.weights import WEIGHT_ONE

_TURN_EVERY = 20  # steps


class Fit:
    """A network of the shape that policy/weights.py describes, and how it moves.

    The steps are Adam's, taken along the axes of the gradient's covariance. Traits overlap so much
    that steps along each of them by itself learn several times more slowly.
    """

    def __init__(self, traits: int, units: int, spread: float, chance: np.random.Generator) -> None:
        self.weights = chance.normal(0, spread, (traits, units)).astype(np.float32)
        self.weights[:, 1::2] = self.weights[:, ::2]  # they cancel, so every score starts at 0
        self.settled = self.weights.copy()  # a running average, which has less noise
        self._signs = np.array([1, -1] * (units // 2), np.float32)
        self._momentum, self._squares = np.zeros((2, traits, units))
        self._covariances = [np.zeros((size, size)) for size in (traits, units)]
        self._axes = [np.eye(size) for size in (traits, units)]
        self._steps = 0

    def scores(self, rows: Array) -> Array:
        """A score for each row."""
        self._units = np.maximum(rows @ self.weights, 0)
        return np.asarray(self._units @ self._signs)

    def step(self, rows: Array, errors: Array, rate: float, decay: float = 0.0) -> None:
        """Lower the scores last given for these rows, each in proportion to its error."""
        blame = np.sign(self._units, out=self._units)
        blame *= errors[:, None]
        gradient = (rows.T @ blame * self._signs / len(rows)).astype(float)
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += 0.01 * (side @ side.T - covariance)
        if self._steps % _TURN_EVERY == 0:
            self._axes = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        self._steps += 1
        left, right = self._axes
        self._momentum += 0.1 * (gradient - self._momentum)
        self._squares += max(0.01, 1 / self._steps) * (
            (left.T @ gradient @ right) ** 2 - self._squares
        )
        spread = np.sqrt(self._squares)
        way = left.T @ self._momentum @ right / (spread + 0.05 * spread.mean() + 1e-12)
        self.weights -= rate * (left @ way @ right.T + decay * self.weights)
        self.settled += min(1, 10 / self._steps) * (self.weights - self.settled)


def whole(weights: Array) -> Array:
    """The weights as a bot has them."""
    return np.array(np.rint(weights * WEIGHT_ONE), int)


def advantages(critic: Fit, lessons: Lessons, td_lambda: float, rate: float) -> Array:
    """How much better than expected things went after each choice. The critic learns from it."""
    scenes = np.zeros((len(lessons.ends), lessons.rows.shape[1]), np.float32)
    average_rows(lessons, scenes)
    expected = critic.scores(scenes)
    returns = np.empty_like(expected)
    look_back(lessons, expected, td_lambda, returns)
    critic.step(scenes, expected - returns, rate)
    return np.asarray(returns - expected)


def errors(lessons: Lessons, scores: Array, advantage: Array) -> Array:
    """By row, for a fit in which a move's lead over the average score predicts the advantage."""
    leaning = -lessons.odds
    leaning[lessons.made] += 1
    sizes = np.diff(lessons.ends, prepend=0)
    lead = np.add.reduceat(leaning * scores, lessons.ends - sizes)
    return np.asarray(leaning * np.repeat(lead - advantage, sizes))
