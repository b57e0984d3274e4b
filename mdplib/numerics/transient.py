"""Solve with I − Q, where Q holds the moves among states that the chain is sure to leave.

Hitting times, hitting probabilities and stationary distributions all come down to this.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import linalg as sparse_linalg

from ..errors import AccuracyError
from .arrays import Floats, Mask, Sparse
from .elimination import is_best_dense, solve_dense, solve_sparse, without_loops

ITERATION_TOLERANCE = 1e-7
MOST_ARROWS = 30_000_000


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
        if is_best_dense(Q):
            x: Floats | None = solve_dense(Q, exits, b, left)
        else:
            # Corridors and trees shrink under elimination. Well-mixed chains fill up, but iterate
            # quickly. Grids are left, and need room.
            x = solve_sparse(Q, exits, b, left, room=3 * Q.nnz // 2)
            if x is None:
                x = _iterate(Q, exits, b, left)
            if x is None:
                x = solve_sparse(Q, exits, b, left, room=MOST_ARROWS)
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
    return x + 0.0  # turns −0 into 0


def _iterate(Q: Sparse, exits: Floats, b: Floats, left: bool) -> Floats | None:
    """An iterative solution, or None unless its residual proves it accurate."""
    moves = without_loops(Q)
    leaving = moves.sum(axis=1) + exits
    jumps = sparse.diags_array(1 / leaving) @ moves
    # An error in one equation is felt once for each jump before the exit.
    lifetime, doubt = _fixed_point(jumps, np.ones(len(exits)))
    if not doubt * lifetime.max() < 0.5:
        return None
    columns = []
    for column in b.reshape(len(b), -1).T:
        x, doubt = _fixed_point(jumps.T, column) if left else _fixed_point(jumps, column / leaving)
        if not 2 * doubt * lifetime.max() < ITERATION_TOLERANCE:
            return None
        columns.append(x / leaving if left else x)
    return np.column_stack(columns).reshape(b.shape)


def _fixed_point(A: Sparse, b: Floats) -> tuple[Floats, float]:
    """Approximately solve x = b + A x. Also gives the worst relative miss of any equation."""
    system = sparse_linalg.LinearOperator(A.shape, lambda x: x - A @ x, dtype=float)
    x = np.zeros(len(b))
    for _ in range(2):  # the second pass corrects the first
        miss = b + A @ x - x
        scale = np.abs(miss).max() or 1.0
        step, _ = sparse_linalg.gcrotmk(system, miss / scale, rtol=1e-8, maxiter=8, m=15, k=5)
        x = np.maximum(x + scale * step, 0)
    rounding = 4 * float(np.finfo(float).eps)
    for _ in range(30):  # these sweeps only add, which mends the small entries
        x, before = b + A @ x, x
        doubt = np.max(np.abs(x - before) / np.maximum(x, np.finfo(float).tiny))
        if doubt < rounding:
            break
    return x, float(doubt) + rounding
