"""Small random models in exact fractions, and textbook answers that share no code with mdplib."""

import itertools
import math
import random
from fractions import Fraction
from functools import cache, cached_property

import numpy as np
import pytest
from scipy import sparse

from mdplib import MDP, MarkovChain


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

    @cached_property
    def chain(self):
        return MarkovChain(self.P.astype(float))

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

    def balance(self, members):
        """The stationary distribution of a closed class."""
        identity = np.eye(len(members), dtype=object)
        balance = (self.P[np.ix_(members, members)] - identity).T
        balance[0] = 1
        return solve_exactly(balance, identity[0])[:, 0]

    def stationary(self, members):
        mu = np.zeros(len(self.P))
        mu[members] = self.balance(members)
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


class ExactMDP:
    """A tiny MDP in fractions, solved by trying every deterministic policy.

    Its rows are (state, action, next state, probability, reward, ends). A state with none is
    terminal. A policy is a tuple of actions, with None in a terminal state.
    """

    def __init__(self, rows, size, gamma):
        self.rows, self.size, self.gamma = rows, size, Fraction(gamma)
        self.options = [sorted({row[1] for row in rows if row[0] == s}) for s in range(size)]
        floats = [(s, a, t, float(p), float(r), ends) for s, a, t, p, r, ends in rows]
        terminal = [s for s in range(size) if not self.options[s]]
        self.mdp = MDP.from_outcomes(floats, float(gamma), range(size), terminal=terminal)

    def q(self, values):
        """One step ahead, as a dict by state and action."""
        q = {}
        for s, a, t, p, r, ends in self.rows:
            q[s, a] = q.get((s, a), 0) + p * (r + (0 if ends else self.gamma * values[t]))
        return q

    def backup(self, values):
        q = self.q(values)
        return [max((q[s, a] for a in own), default=0) for s, own in enumerate(self.options)]

    def follow(self, policy):
        """A policy's values, −inf where it has none, and its paying loops with their mean pay."""
        end, zero = self.size, Fraction(0)
        P, reward, pays = np.full((end + 1, end + 1), zero), np.full(end + 1, zero), set()
        for s, a, t, p, r, ends in self.rows:
            if policy[s] == a:
                P[s, end if ends else t] += self.gamma * p
                reward[s] += p * r
                pays |= {s} if r else set()
        P[:, end] += 1 - P.sum(axis=1)
        chain, values, loops = ExactChain(P), np.full(end + 1, zero), []
        values[chain.transient] = chain.visits(chain.transient) @ reward[chain.transient]
        for members in filter(pays.intersection, chain.closed):
            loops.append((members, chain.balance(members) @ reward[members]))
            values[[members[0] in reached for reached in chain.reach]] = -np.inf
        return values[:end], loops

    @cached_property
    def policies(self):
        choices = itertools.product(*(own or [None] for own in self.options))
        return {policy: self.follow(policy) for policy in choices}

    @cached_property
    def values(self):
        return np.max([values for values, _ in self.policies.values()], axis=0)

    @cached_property
    def at_fault(self):
        """The states on a loop that pays and does not lose, or that can't avoid one that pays."""
        loops = [loop for _, loops in self.policies.values() for loop in loops]
        endless = {s for members, mean in loops if mean >= 0 for s in members}
        return endless | set(np.flatnonzero(self.values == -np.inf).tolist())

    @cached_property
    def optimal_actions(self):
        q = self.q(self.values)
        return [{a for a in own if q[s, a] == self.values[s]} for s, own in enumerate(self.options)]

    def miss(self, values, truth=None):
        """The largest distance of these floats from the truth, or else from v*."""
        truth = self.values if truth is None else truth
        return max(abs(Fraction(value) - true) for value, true in zip(values, truth, strict=True))

    def check(self, solution, ties=True):
        """The bound holds for the values and for what the policy earns, and no tie is missed."""
        assert self.miss(solution.values) <= solution.error_bound <= 1e-6
        assert self.miss(self.policies[tuple(solution.policy)][0]) <= solution.error_bound
        if ties:
            assert all(map(set.issubset, self.optimal_actions, solution.optimal_actions))


def random_mdp(seed, gamma, rewards=(0, 0, 0, 1, -1, -1, -2, 3), weights=(1, 1, 2, 3)):
    """Few arrows and few different rewards, so that ties and every kind of loop are common."""
    rng = random.Random(seed)
    size, ending, rows = rng.randint(1, 4), rng.choice([0, 0.1, 0.3]), []
    rewards = rng.sample(rewards, rng.randint(1, len(rewards)))
    states = size + rng.randint(0, 1)
    for state in range(size):
        for action in sorted(rng.sample(range(3), rng.choice([1, 2, 2, 3]))):
            shares = rng.choices(weights, k=rng.choice([1, 1, 2, 3]))
            for share in shares:
                outcome = rng.randrange(states), Fraction(share, sum(shares)), rng.choice(rewards)
                rows.append((state, action, *outcome, rng.random() < ending))
    return ExactMDP(rows, states, gamma)


@pytest.fixture(scope="session")
def tiny_mdps():
    """Makes a list of random `ExactMDP`s, and keeps it for the other tests that want it."""

    @cache
    def several(count, gamma, **options):
        return [random_mdp(seed, gamma, **options) for seed in range(count)]

    return several
