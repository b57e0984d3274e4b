"""What follows from a chain's arrows alone: reachability, classes and periods."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csgraph

from .arrays import Floats, Ints, Mask, Sparse, keep_entries, sources


def fewest_steps(P: Sparse, starts: Ints) -> Floats:
    """The length of the shortest path to each state from any of `starts`; inf if there is none."""
    return csgraph.dijkstra(P, indices=starts, unweighted=True, min_only=True)


def reachable(P: Sparse, starts: Mask) -> Mask:
    """The states that some path from `starts` visits, those included."""
    return np.isfinite(fewest_steps(P, np.flatnonzero(starts))) if starts.any() else starts


@dataclass(frozen=True)
class Classes:
    """The communicating classes of P, numbered in the order of their first states."""

    P: Sparse
    label: Ints  # by state: its class
    first: Ints  # by class: its first state
    closed: Mask  # by class: no arrow leaves it, which in a finite chain means recurrent

    @property
    def recurrent(self) -> Mask:
        """By state: whether its class is closed."""
        return self.closed[self.label]

    @cached_property
    def members(self) -> list[Ints]:
        """By class: its states."""
        by_class = np.argsort(self.label, kind="stable")
        return np.split(by_class, np.cumsum(np.bincount(self.label))[:-1])

    @cached_property
    def _inner_arrows(self) -> Sparse:
        return keep_entries(self.P, self.label[sources(self.P)] == self.label[self.P.indices])

    @cached_property
    def depth(self) -> Ints:
        """By state: the fewest steps to it from the first state of its class."""
        return fewest_steps(self._inner_arrows, self.first).astype(np.int64)

    @cached_property
    def period(self) -> Ints:
        """By class: the greatest common divisor of its loops' lengths, or 0 if it has no loop."""
        origin, target = sources(self._inner_arrows), self._inner_arrows.indices
        # Round any loop the depths cancel, so its length is the sum of its arrows' detours.
        detour = self.depth[origin] + 1 - self.depth[target]
        period = np.zeros(len(self.first), dtype=np.int64)
        np.gcd.at(period, self.label[origin], detour)
        return period


def find_classes(P: Sparse) -> Classes:
    count, found = csgraph.connected_components(P, connection="strong")
    first, label = np.unique(np.unique(found, return_index=True)[1][found], return_inverse=True)
    closed = np.ones(count, dtype=bool)
    if count > 1:
        origin = label[sources(P)]
        closed[origin[origin != label[P.indices]]] = False
    return Classes(P, label, first, closed)
