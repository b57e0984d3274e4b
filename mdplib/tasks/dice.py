"""Tidy random numbers for givens."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from ..numerics.arrays import Floats

T = TypeVar("T")


class Dice:
    """Built on `Generator.random` alone, so that a seed means the same in every NumPy."""

    def __init__(self, seed: Sequence[int]) -> None:
        self.random = np.random.default_rng(seed).random

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def percent(self, low: int, high: int) -> float:
        return self.integer(low, high) / 100

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[position] for position in np.argsort(self.random(len(items)))]

    def distribution(self, size: int) -> Floats:
        """Positive whole hundredths that sum to 1, no two of them alike."""
        while True:
            cuts = sorted(self.shuffled(range(1, 100))[: size - 1])
            parts = np.diff([0, *cuts, 100])
            if parts.min() >= 5 and np.diff(np.sort(parts)).min(initial=3) >= 3:
                return parts / 100

    def matrix(self, size: int) -> Floats:
        """A positive transition matrix whose columns are far from summing to 1."""
        while True:
            P = np.array([self.distribution(size) for _ in range(size)])
            if np.abs(P.sum(axis=0) - 1).max() > 0.155 and np.ptp(P, axis=0).min() > 0.155:
                return P

    def on_arrows(self, arrows: Any) -> Floats:
        """A transition matrix that is positive just where `arrows` is nonzero."""
        P = np.array(arrows, dtype=float)
        for row in P:
            row[row > 0] = self.distribution(len(row[row > 0]))
        return P

    def amounts(self, count: int, low: int = -9, high: int = 9) -> Floats:
        """Whole numbers for rewards or values: none 0, and no two alike."""
        return np.array(self.shuffled([n for n in range(low, high + 1) if n])[:count], dtype=float)

    def table(self, rows: int, columns: int) -> Floats:
        """A distribution in each row, as in a policy."""
        return np.array([self.distribution(columns) for _ in range(rows)])

    def decisions(self, states: int, actions: int) -> tuple[Floats, Floats]:
        """P[s, a, s'] and R[s, a], with every action available."""
        P = np.stack([self.matrix(states) for _ in range(actions)], axis=1)
        return P, self.amounts(states * actions).reshape(states, actions)

    def path(self, P: Floats, length: int) -> list[int]:
        """A sample path from the first state."""
        path, fences = [0], np.cumsum(P, axis=1)[:, :-1]
        for draw in self.random(length - 1):
            path.append(int(np.searchsorted(fences[path[-1]], draw, side="right")))
        return path
