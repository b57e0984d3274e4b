"""Whether a chain gets somewhere, how long it takes, and where it ends."""

import numpy as np
from scipy import sparse

from .arrays import Floats, Mask, Sparse, keep_entries, sources
from .structure import Classes, reachable
from .transient import restrict, solve


def _never_and_surely(P: Sparse, target: Mask) -> tuple[Mask, Mask]:
    """The states that hit the target with probability 0, and with probability 1.

    The arrows settle both, so rounding cannot turn "almost surely" into "surely".
    """
    backwards = keep_entries(P, ~target[sources(P)]).T.tocsr()
    never = ~reachable(backwards, target)
    return never, ~reachable(backwards, never)


def hitting_probabilities(P: Sparse, target: Mask) -> Floats:
    never, surely = _never_and_surely(P, target)
    maybe = ~never & ~surely
    chance = surely.astype(float)
    chance[maybe] = solve(*restrict(P, maybe), P[maybe] @ chance)
    return np.minimum(chance, 1)


def hitting_times(P: Sparse, target: Mask) -> Floats:
    on_the_way = _never_and_surely(P, target)[1] & ~target
    steps = np.where(target, 0.0, np.inf)
    steps[on_the_way] = solve(*restrict(P, on_the_way), np.ones(on_the_way.sum()))
    return steps


def fundamental_matrix(P: Sparse, transient: Mask) -> Floats:
    return solve(*restrict(P, transient), np.eye(transient.sum()))


def absorption_probabilities(P: Sparse, classes: Classes) -> Floats:
    """The chance of ending in each closed class (columns) from each state (rows)."""
    if classes.closed.sum() == 1:  # a sole end is certain, however long the way there
        return np.ones((P.shape[0], 1))
    transient = ~classes.recurrent
    belongs = sparse.eye_array(len(classes.first), format="csr")[classes.label][:, classes.closed]
    chances = belongs.toarray()
    chances[transient] = solve(*restrict(P, transient), (P[transient] @ belongs).toarray())
    return np.minimum(chances, 1)
