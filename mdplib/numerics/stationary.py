"""Stationary distributions, and the limit of μPⁿ."""

import numpy as np
from scipy import sparse

from ..errors import AccuracyError
from .arrays import Floats, Ints, Sparse
from .structure import Classes, reachable
from .transient import MOST_ARROWS, OutOfRange, restrict, solve


def stationary_within_classes(P: Sparse, classes: Classes) -> Floats:
    """By state: its stationary probability within its own class, or 0 if it is transient.

    That is in proportion to the mean visits to it between two visits to one anchor in the class.
    """
    try:
        visits = _visits_between_returns(P, classes, _heaviest(P.sum(axis=0), classes))
    except OutOfRange:
        # An anchor was astronomically rare. See where a very long walk spends its time.
        size, stop = P.shape[0], 1e-290
        crowd = solve(P, np.full(size, stop), np.ones(size), left=True)
        visits = _visits_between_returns(P, classes, _heaviest(crowd, classes))
    most = np.ones(len(classes.first))
    np.maximum.at(most, classes.label, visits)
    visits /= most[classes.label]  # so that no sum overflows, and no class dwarfs another
    totals = np.bincount(classes.label, weights=visits)
    return visits / np.where(classes.closed, totals, 1)[classes.label]


def _heaviest(weight: Floats, classes: Classes) -> Ints:
    """The state of greatest weight in each closed class."""
    order = np.lexsort((weight, classes.label))
    return order[np.cumsum(np.bincount(classes.label)) - 1][classes.closed]


def _visits_between_returns(P: Sparse, classes: Classes, anchors: Ints) -> Floats:
    visits = np.zeros(P.shape[0])
    visits[anchors] = 1
    others = classes.recurrent & (visits == 0)
    visits[others] = solve(*restrict(P, others), (visits @ P)[others], left=True)
    return visits


def limit(P: Sparse, classes: Classes, start: Floats) -> tuple[Floats, Ints]:
    """The long-run average of μPⁿ, and the classes in which μPⁿ keeps cycling round it.

    A class of period d is d groups of states, visited in turn. It settles only if the
    probability that reaches it is spread evenly over the d beats.
    """
    reaching = (classes.closed & reachable(P, start > 0)[classes.first]).astype(float)
    if reaching.sum() > 1:  # a sole end is certain, however long the way there
        _, where, chance = _arrivals(P, classes, start, 1)
        reaching = np.bincount(classes.label[where], weights=chance, minlength=len(reaching))
    cycling = np.zeros(len(reaching), dtype=bool)
    for period in np.unique(classes.period[(classes.period > 1) & (reaching > 0)]):
        alike = classes.period == period
        when, where, chance = _arrivals(P, classes, start, period)
        inside = alike[classes.label[where]]
        row = (np.cumsum(alike) - 1)[classes.label[where]]
        beat = (classes.depth[where] - when) % period
        beats = np.zeros((alike.sum(), period))
        np.add.at(beats, (row[inside], beat[inside]), chance[inside])
        cycling[alike] = np.ptp(beats, axis=1) > 1e-9 * beats.max(axis=1)
    return reaching[classes.label] * stationary_within_classes(P, classes), np.flatnonzero(cycling)


def _arrivals(P: Sparse, classes: Classes, start: Floats, period: int) -> tuple[Ints, Ints, Floats]:
    """When (modulo `period`) and where the chain is first in a closed class, and the chances."""
    transient = ~classes.recurrent & reachable(P, start > 0)
    Q, exits = restrict(P, transient)
    if (period - 1) * (Q.nnz + len(exits)) > MOST_ARROWS:
        raise AccuracyError(
            f"It takes too much memory to follow {len(exits):,} transient states into a class of "
            f"period {period:,}. `stationary_distributions()` gives the long-run shares of time."
        )
    # One copy of the transient states for each time, with every move leading to the next copy.
    tick = sparse.eye_array(period, format="csr")[np.roll(np.arange(period), -1)]
    at_first = np.pad(start[transient], (0, (period - 1) * len(exits)))
    visits = solve(sparse.kron(tick, Q, format="csr"), np.tile(exits, period), at_first, left=True)
    entering = tick.T @ sparse.csr_array(visits.reshape(period, -1)) @ P[transient]
    arrived = sparse.vstack([sparse.csr_array(start[None]), entering], format="coo")
    when, where = np.maximum(arrived.row - 1, 0), arrived.col
    closed = classes.recurrent[where]
    return when[closed], where[closed], arrived.data[closed]
