"""Sample paths. Each step spends one uniform number, exactly as lesson 01 does by hand."""

import numpy as np

from .arrays import Floats, Ints, Sparse
from .compiled import for_loops, sized_for

_DRAWS_AT_ONCE = 1 << 16
_TABS = 2  # in the guide, for each entry of a row


def draw_states(distribution: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Draw states from a distribution. A certain outcome spends no random numbers."""
    possible = np.flatnonzero(distribution)
    if len(possible) == 1:
        return np.repeat(possible, count)
    fences = np.cumsum(distribution[possible])[:-1]
    return possible[np.searchsorted(fences, rng.random(count), side="right")]


def running_totals(row_starts: Ints, probabilities: Floats) -> Floats:
    """Each entry's probability, plus those before it in its row."""
    totals = probabilities.copy()
    sized_for(len(totals) // 2, _add_up)(row_starts, totals)
    return totals


@for_loops
def pick(totals: Floats, first: int, end: int, draw: float) -> int:
    """The first entry from `first` whose running total is above the draw, or else the last."""
    low, high = int(first), int(end) - 1
    while low < high:
        middle = (low + high) // 2
        if totals[middle] <= draw:
            low = middle + 1
        else:
            high = middle
    return low


class Walker:
    """Walks a chain. Each row cuts the range from 0 to 1 at its running totals.

    A guide, like the thumb index of a dictionary, says where in the row to start looking for a
    number. So a step takes about the same time however long the row is.
    """

    def __init__(self, P: Sparse) -> None:
        self._row_starts, self._targets = P.indptr.astype(np.uint32), P.indices.astype(np.uint32)
        self._totals = running_totals(P.indptr, P.data)
        self._guide = np.empty(_TABS * P.nnz, dtype=np.uint32)
        sized_for(P.nnz // 2, _prepare)(P.indptr, self._totals, self._guide)

    def walk(self, starts: Ints, steps: int, rng: np.random.Generator) -> Ints:
        """A path of `steps` steps from each start, one path a row."""
        paths = np.empty((steps + 1, len(starts)), dtype=np.int32)
        paths[0] = starts
        loop = sized_for(steps * len(starts), _walk)
        # Numbers are drawn time by time, so that longer paths begin with the shorter ones.
        stride = _DRAWS_AT_ONCE // max(len(starts), 1) + 1
        for time in range(0, steps, stride):
            draws = rng.random((min(stride, steps - time), len(starts)))
            loop(self._row_starts, self._targets, self._totals, self._guide, draws, paths[time:])
        return paths.T


def _add_up(row_starts: Ints, totals: Floats) -> None:
    for row in range(len(row_starts) - 1):
        for entry in range(row_starts[row] + 1, row_starts[row + 1]):
            totals[entry] += totals[entry - 1]


def _prepare(row_starts: Ints, totals: Floats, guide: Ints) -> None:
    for row in range(len(row_starts) - 1):
        first, end = row_starts[row], row_starts[row + 1]
        totals[end - 1] = 2  # the last entry takes whatever rounding has left
        entry, tabs = first, _TABS * (end - first)
        for tab in range(tabs):
            while totals[entry] * tabs < tab:
                entry += 1
            guide[_TABS * first + tab] = entry


def _walk(
    row_starts: Ints, targets: Ints, totals: Floats, guide: Ints, draws: Floats, paths: Ints
) -> None:
    for time in range(draws.shape[0]):
        for path in range(draws.shape[1]):
            state, draw = paths[time, path], draws[time, path]
            first, end = row_starts[state], row_starts[state + 1]
            entry = int(guide[_TABS * int(first) + int(draw * (_TABS * (end - first)))])
            while totals[entry] <= draw:
                entry += 1
            paths[time + 1, path] = targets[entry]
