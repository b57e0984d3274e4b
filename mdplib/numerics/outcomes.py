"""How a decision process is stored: as everything that can follow each action in each state."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from .arrays import Floats, Ints, Mask, Sparse, keep_entries, ranges
from .sampling import running_totals


@dataclass(frozen=True)
class Outcomes:
    """The pair of state s and action a is number s * actions + a, and its outcomes lie together.

    One next state may appear twice, with two rewards. A pair with no outcome is unavailable, and
    a state with none is terminal. A reward process is the case of a single action.
    """

    shape: tuple[int, int]  # states, actions
    starts: Ints  # by pair: where its outcomes begin; and last, where they all end
    target: Ints
    probability: Floats
    paid: Floats  # by outcome, or a table by state and action if that is all it depends on
    ends: Mask  # by outcome: the episode is over, whatever its target

    @property
    def pair(self) -> Ints:
        """By outcome: the pair that it belongs to."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def pair_of(self, outcomes: Ints) -> Ints:
        return np.searchsorted(self.starts, outcomes, side="right") - 1

    @cached_property
    def available(self) -> Mask:
        return (np.diff(self.starts) > 0).reshape(self.shape)

    @cached_property
    def terminal(self) -> Mask:
        return np.diff(self.starts[:: self.shape[1]]) == 0

    @cached_property
    def reward(self) -> Floats:
        """By outcome."""
        return self.paid if self.paid.ndim == 1 else np.repeat(self.paid, np.diff(self.starts))

    @cached_property
    def totals(self) -> Floats:
        """By outcome: its probability, plus those before it in its pair."""
        return running_totals(self.starts, self.probability)

    def mean(self, values: Floats | Mask) -> Floats:
        """By state and action: the expectation of something given by outcome, or as `paid` is."""
        if values.ndim == 2:
            return np.where(self.available, values, 0.0)
        return self.sum(self.probability * values)

    def sum(self, values: Floats) -> Floats:
        """By state and action: the total of something given by outcome."""
        totals = np.zeros(self.shape)
        firsts = self.starts[:-1][self.available.ravel()]
        totals[self.available] = np.add.reduceat(values, firsts)
        return totals

    def matrix(self, counted: Mask | None = None) -> Sparse:
        """The chance of each next state, with a row for each pair, from the outcomes `counted`."""
        states, actions = self.shape
        arrays = self.probability, self.target, self.starts
        P = sparse.csr_array(arrays, shape=(states * actions, states))
        if counted is not None and not counted.all():
            P = keep_entries(P, counted)
        if not P.has_canonical_format:
            P = P.copy()
            P.sum_duplicates()
        return P

    def under(self, pi: Floats) -> tuple["Outcomes", Ints]:
        """The reward process left when `pi` chooses, and where each of its outcomes came from."""
        counts = np.diff(self.starts).reshape(self.shape) * (pi > 0)
        kept = ranges(self.starts[:-1], counts.ravel())
        starts = np.append(0, np.cumsum(counts.sum(axis=1)))
        probability = self.probability[kept] * np.repeat(pi, counts.ravel())
        paid = self.paid[kept] if self.paid.ndim == 1 else np.repeat(self.paid, counts.ravel())
        shape = self.shape[0], 1
        return Outcomes(shape, starts, self.target[kept], probability, paid, self.ends[kept]), kept
