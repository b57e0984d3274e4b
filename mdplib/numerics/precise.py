"""Advantages to twice a float's precision, for values too large to prove right with less.

The rounding error of a sum or a product is itself a float, and can be found exactly (Dekker, 1971).
"""

import numpy as np

from .arrays import Floats
from .outcomes import Outcomes


def advantages(outcomes: Outcomes, gamma: float, values: Floats) -> tuple[Floats, Floats]:
    """q − v for each action, and a size: its error is like that of rounding a number so large."""
    pair = outcomes.pair

    def by_pair(numbers: Floats) -> Floats:
        totals = np.bincount(pair, numbers, outcomes.available.size)
        return totals.astype(float).reshape(outcomes.shape)

    ahead, first = _product(np.where(outcomes.ends, 0, gamma), values[outcomes.target])
    change, second = _sum(ahead, -values[pair // outcomes.shape[1]])
    surprise, third = _sum(change, outcomes.reward)
    term, fourth = _product(outcomes.probability, surprise)
    # Rounded to the last digit of a larger number, a pair's terms add up exactly.
    larger = 4 * by_pair(abs(term)).ravel()[pair]
    coarse = (larger + term) - larger
    errors = [term - coarse, fourth, *(outcomes.probability * x for x in (first, second, third))]
    advantage = by_pair(coarse) + by_pair(np.sum(errors, axis=0))
    terms = np.diff(outcomes.starts).reshape(outcomes.shape) + 4
    return advantage, terms * (abs(advantage) + by_pair(np.abs(errors).sum(axis=0)))


def _sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    (a1, a2), (b1, b2), product = _halves(a), _halves(b), a * b
    return product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2


def _halves(x: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits each, so that no product of parts is rounded."""
    spread = (2**27 + 1) * x
    high = spread - (spread - x)
    return high, x - high
