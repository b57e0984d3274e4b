"""Solve with I − Q, where Q holds the moves among states that the chain is sure to leave.

Hitting times, hitting probabilities and stationary distributions all come down to this.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse import linalg as sparse_linalg

from ..errors import AccuracyError
from .arrays import Floats, Mask, Sparse, sources
from .elimination import MOST_DENSE_STATES, is_best_dense, solve_dense, solve_sparse, without_loops

ITERATION_TOLERANCE = 1e-7
MOST_ARROWS = 30_000_000
MOST_HUBS = 8
_ROUNDING = 4 * float(np.finfo(float).eps)


class OutOfRange(AccuracyError):
    """Part of the answer is beyond what a float can hold."""


def restrict(P: Sparse, inside: Mask) -> tuple[Sparse, Floats]:
    """The moves among the states `inside`, and each one's chance of stepping outside."""
    rows = P[inside]
    return rows[:, inside], rows @ (~inside).astype(float)


def solve(Q: Sparse, exits: Floats, b: Floats, left: bool = False) -> Floats:
    """Solve (I − Q) x = b, or x (I − Q) = b if `left`, for b ≥ 0 (a vector, or several columns)."""
    if not b.size:
        return b
    with np.errstate(all="ignore"):
        # Corridors and trees shrink under elimination. Well-mixed chains fill up, but iterate
        # quickly. Grids are left, and suit SciPy's elimination or else need room.
        columns = b.reshape(len(b), -1)
        x = _eliminate(Q, exits, columns, left, room=3 * Q.nnz // 2)
        if x is None and _is_narrow(Q):
            x = _factorise(without_loops(Q), exits, columns, left)
        # Iteration pays for each column, and elimination once for all.
        if x is None and (columns.shape[1] < 100 or len(b) > MOST_DENSE_STATES):
            x = _iterate(without_loops(Q), exits, columns, left, MOST_HUBS)
        if x is None:
            x = _eliminate(Q, exits, columns, left, room=MOST_ARROWS)
    if x is None:
        raise AccuracyError(
            f"These {len(exits):,} states are too tangled to solve exactly, and mix too slowly to "
            "solve by iteration. Merge states, or study the chain's parts one at a time."
        )
    if not np.isfinite(x).all():
        raise OutOfRange(
            "Part of this chain takes over 1e308 steps to leave, more than a float can hold. "
            "Treat the way out as impossible, and study that part by itself."
        )
    # Drop the check column that elimination adds.
    return x[:, : columns.shape[1]].reshape(b.shape) + 0.0  # turns −0 into 0


def _eliminate(Q: Sparse, exits: Floats, b: Floats, left: bool, room: int) -> Floats | None:
    """The solution by elimination, and a last column that overflows if it cannot be trusted.

    A path whose chance is below 1e-308 is lost on the way. That matters only if the chain stays
    long enough to try it 1e308 times, so the last column counts the steps that it stays.
    """
    b = np.column_stack([b, np.ones(len(b))])
    if is_best_dense(Q):
        return solve_dense(Q, exits, b, left)
    return solve_sparse(Q, exits, b, left, room)


def _is_narrow(Q: Sparse) -> bool:
    """Whether the states can be lined up so that every arrow is short, as on a grid."""
    place = np.argsort(csgraph.reverse_cuthill_mckee(Q))
    return bool(np.abs(place[sources(Q)] - place[Q.indices]).max() < 4 * np.sqrt(len(place)))


def _factorise(moves: Sparse, exits: Floats, b: Floats, left: bool) -> Floats | None:
    """SciPy's quick elimination, or None if walks are so long that its subtractions matter."""
    leaving = moves.sum(axis=1) + exits
    matrix = (sparse.diags_array(leaving) - moves).tocsc()
    try:
        # Unless told that the pivots lie on the diagonal, it can take a hundred times as long.
        factors = sparse_linalg.splu(
            matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
        )
    except RuntimeError:  # rounding has closed the last way out
        return None
    jumps = factors.solve(leaving)
    if not (jumps.min() > 0.5 and 100 * _ROUNDING * jumps.max() < ITERATION_TOLERANCE):
        return None
    return factors.solve(b, "T" if left else "N")


def _iterate(moves: Sparse, exits: Floats, b: Floats, left: bool, hubs: int) -> Floats | None:
    """An iterative solution, or None unless its residual proves it accurate."""
    size, leaving = len(exits), moves.sum(axis=1) + exits
    jumps = sparse.diags_array(1 / leaving) @ moves
    # An error in one equation is felt once for each jump before the exit.
    lifetime, doubt = _fixed_point(jumps, np.ones(size))
    if not 0 < 4 * doubt * lifetime.max() < ITERATION_TOLERANCE:
        # Perhaps the chain mixes well but seldom exits. Find where a long walk spends its time.
        crowd, doubt = _fixed_point((1 - 0.01 / size) * jumps.T, np.ones(size))
        if not (hubs and doubt < 1e-12):
            return None
        return _iterate_around(int(crowd.argmax()), moves, exits, b, left, hubs - 1)
    columns = []
    for column in b.T:
        x, doubt = _fixed_point(jumps.T, column) if left else _fixed_point(jumps, column / leaving)
        if not 2 * doubt * lifetime.max() < ITERATION_TOLERANCE:
            return None
        columns.append(x / leaving if left else x)
    return np.column_stack(columns)


def _iterate_around(
    hub: int, moves: Sparse, exits: Floats, b: Floats, left: bool, hubs: int
) -> Floats | None:
    """Iterate with a busy state as one more exit, which keeps walks short. Then put it back."""
    rest = np.arange(len(exits)) != hub
    into, out_of = moves[:, [hub]].toarray()[rest, 0], moves[[hub]].toarray()[0, rest]
    link, back = (out_of, into) if left else (into, out_of)
    wanted = np.column_stack([link, b[rest]] if left else [link, b[rest], exits[rest]])
    found = _iterate(moves[rest][:, rest], exits[rest] + into, wanted, left, hubs)
    if found is None:
        return None
    through_hub, direct = found[:, 0], found[:, 1 : 1 + b.shape[1]]
    # The chance of never returning to the hub: a sum, since 1 − the chance of returning may be 0.
    escape = exits[hub] + (through_hub @ exits[rest] if left else out_of @ found[:, -1])
    at_hub = (b[hub] + back @ direct) / escape
    return np.insert(direct + np.outer(through_hub, at_hub), hub, at_hub, axis=0)


def _fixed_point(A: Sparse, b: Floats) -> tuple[Floats, float]:
    """Approximately solve x = b + A x. Also gives the worst relative miss of any equation."""
    x, unit, doubt = np.zeros(len(b)), np.ones(len(b)), np.inf
    for attempt in range(12):
        # Each pass corrects the last, with every entry as its own unit so that tiny ones count.
        system = sparse_linalg.LinearOperator(
            A.shape, lambda y, unit=unit: y - A @ (unit * y) / unit, dtype=float
        )
        miss = (b + A @ x - x) / unit
        scale = np.abs(miss).max() or 1.0
        step, stuck = sparse_linalg.gcrotmk(system, miss / scale, rtol=1e-8, maxiter=8, m=15, k=5)
        before = doubt
        x, doubt = _sweep(A, b, np.maximum(x + scale * unit * step, 0))
        settled = doubt < 2 * _ROUNDING or before / 2 < doubt < 1e-12
        if settled or (stuck and attempt == 0 and doubt > 1e-6):
            break
        unit = np.maximum(x, 1e-280)
    return x, doubt + _ROUNDING


def _sweep(A: Sparse, b: Floats, x: Floats) -> tuple[Floats, float]:
    """Repeat x ← b + A x. That only adds, which mends the small entries."""
    for _ in range(15):
        x, before = b + A @ x, x
        change = np.max(np.abs(x - before) / np.maximum(x, np.finfo(float).tiny))
        if change < _ROUNDING:
            break
    return x, float(change)
