"""Small random chains in exact fractions, and textbook answers that share no code with mdplib."""

import math
import random
from fractions import Fraction
from functools import cached_property

import numpy as np
import pytest
from scipy import sparse

from mdplib import MarkovChain


def solve_exactly(A, B):
    """X with A X = B, by Gauss–Jordan elimination in fractions."""
    rows = np.column_stack([A, B]) * Fraction(1)
    for k in range(len(A)):
        pivot = next(i for i in range(k, len(A)) if rows[i, k])
        rows[[k, pivot]] = rows[[pivot, k]]
        rows[k] = rows[k] / rows[k, k]
        for i in range(len(A)):
            if i != k:
                rows[i] = rows[i] - rows[i, k] * rows[k]
    return rows[:, len(A) :]


class ExactChain:
    """A chain with rows in proportion to `weights`, and its answers by their definitions."""

    def __init__(self, weights):
        self.P = np.array([[Fraction(w) / sum(row) for w in row] for row in weights])
        self.states = range(len(weights))
        self.chain = MarkovChain(self.P.astype(float))

    @cached_property
    def reach(self):
        found = [{i} for i in self.states]
        for _ in self.states:
            found = [s | {j for i in s for j in self.states if self.P[i, j]} for s in found]
        return found

    @cached_property
    def classes(self):
        groups = {
            tuple(j for j in sorted(s) if i in self.reach[j]) for i, s in enumerate(self.reach)
        }
        return sorted(map(list, groups))

    @cached_property
    def closed(self):
        return [members for members in self.classes if self.reach[members[0]] == set(members)]

    @cached_property
    def transient(self):
        return [i for i in self.states if not any(i in members for members in self.closed)]

    def period(self, state):
        """The greatest common divisor of the return times; 0 if there are none."""
        now, returns = {state}, []
        for time in range(1, 3 * len(self.P) + 1):
            now = {j for i in now for j in self.states if self.P[i, j]}
            returns += [time] * (state in now)
        return math.gcd(*returns)

    def visits(self, inside):
        """(I − Q)⁻¹, for Q the moves among the states `inside`."""
        identity = np.eye(len(inside), dtype=object)
        return solve_exactly(identity - self.P[np.ix_(inside, inside)], identity)

    def hitting_probabilities(self, target):
        inside = [i for i in self.states if i not in target and self.reach[i] & set(target)]
        chance = np.array([Fraction(i in target) for i in self.states])
        chance[inside] = self.visits(inside) @ (self.P[inside] @ chance)
        return chance

    def hitting_times(self, target):
        chance = self.hitting_probabilities(target)
        inside = [i for i in self.states if chance[i] == 1 and i not in target]
        steps = np.array([0 if i in target else np.inf for i in self.states], dtype=float)
        steps[inside] = self.visits(inside).sum(axis=1)
        return steps

    def stationary(self, members):
        identity = np.eye(len(members), dtype=object)
        balance = (self.P[np.ix_(members, members)] - identity).T
        balance[0] = 1
        mu = np.zeros(len(self.P))
        mu[members] = solve_exactly(balance, identity[0])[:, 0]
        return mu


def random_weights(seed, choices):
    """Few arrows, so that cycles, transient states and several closed classes are all common."""
    rng = random.Random(seed)
    size = rng.randint(3, 8)
    weights = [[0] * size for _ in range(size)]
    for row in weights:
        for target in rng.sample(range(size), rng.choice([1, 1, 2, 3])):
            row[target] = rng.choice(choices)
    for state in rng.sample(range(size), seed % 3):
        weights[state] = [int(j == state) for j in range(size)]
    return weights


@pytest.fixture(scope="session")
def small_chains():
    return [ExactChain(random_weights(seed, [1, 2, 3, 5])) for seed in range(90)]


@pytest.fixture(scope="session")
def stiff_chains():
    """Chains in which some arrows are 1e18 or 1e30 times likelier than others."""
    return [ExactChain(random_weights(seed, [1, 3, 10**18, 10**30])) for seed in range(100, 160)]


@pytest.fixture(scope="session")
def queue():
    """Makes the matrix of a walk on a line from its chances up and down, by state or for all."""

    def matrix(size, up, down):
        up, down = np.full(size, up, dtype=float), np.full(size, down, dtype=float)
        up[-1] = down[0] = 0
        stay = np.maximum(1 - up - down, 0)
        return sparse.diags_array([down[1:], stay, up[:-1]], offsets=[-1, 0, 1], format="csr")

    return matrix
