"""Sample paths. Each step spends one uniform number, exactly as lesson 01 does by hand."""

import numpy as np

from .arrays import Floats, Ints, Sparse
from .compiled import sized_for

_DRAWS_AT_ONCE = 1 << 16


def draw_states(distribution: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Draw states from a distribution. A certain outcome spends no random numbers."""
    possible = np.flatnonzero(distribution)
    if len(possible) == 1:
        return np.repeat(possible, count)
    fences = np.cumsum(distribution[possible])[:-1]
    return possible[np.searchsorted(fences, rng.random(count), side="right")]


def running_totals(P: Sparse) -> Floats:
    """The cumulative sums of each row's stored entries."""
    totals = P.data.copy()
    sized_for(P.nnz // 4, _accumulate)(P.indptr, totals)
    return totals


def walk(P: Sparse, totals: Floats, starts: Ints, steps: int, rng: np.random.Generator) -> Ints:
    """A path of `steps` steps from each start, one path a row."""
    paths = np.empty((steps + 1, len(starts)), dtype=np.intp)
    paths[0] = starts
    loop = sized_for(steps * len(starts), _walk)
    # Numbers are drawn time by time, so that longer paths begin with the shorter ones.
    stride = _DRAWS_AT_ONCE // max(len(starts), 1) + 1
    for time in range(0, steps, stride):
        draws = rng.random((min(stride, steps - time), len(starts)))
        loop(P.indptr, P.indices, totals, draws, paths[time:])
    return paths.T


def _accumulate(row_starts: Ints, totals: Floats) -> None:
    for row in range(len(row_starts) - 1):
        for entry in range(row_starts[row] + 1, row_starts[row + 1]):
            totals[entry] += totals[entry - 1]


def _walk(row_starts: Ints, targets: Ints, totals: Floats, draws: Floats, paths: Ints) -> None:
    for time in range(draws.shape[0]):
        for path in range(draws.shape[1]):
            state, draw = paths[time, path], draws[time, path]
            # Bisect for the first running total above the draw; the last entry takes what is left.
            entry, left = row_starts[state], row_starts[state + 1] - row_starts[state]
            while left > 1:
                half = left // 2
                entry += half if totals[entry + half - 1] <= draw else 0
                left -= half
            paths[time + 1, path] = targets[entry]
