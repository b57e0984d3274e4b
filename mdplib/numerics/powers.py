"""Many steps at once: Pⁿ, μPⁿ, and the eigenvalues that govern them."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Sparse
from .elimination import MOST_DENSE_STATES


def power(P: Floats, steps: int) -> Floats:
    """Pⁿ, by repeated squaring."""
    result = None
    while steps:
        if steps % 2:
            result = P if result is None else result @ P
        steps //= 2
        if steps:
            P = P @ P
            P /= P.sum(axis=1, keepdims=True)  # or each squaring would double the rounding error
    return np.eye(len(P)) if result is None else result


def advance(P: Sparse, start: Floats, steps: int) -> Floats:
    """μPⁿ, step by step or by squaring, whichever is less work."""
    size = P.shape[0]
    stepping, squaring = steps * (P.nnz + 10_000), steps.bit_length() * size**3 // 20
    if size <= MOST_DENSE_STATES and squaring < stepping:
        return start @ power(P.toarray(), steps)
    step = P.T
    for _ in range(steps):
        start = step @ start
    return start


def trajectory(P: Sparse, start: Floats, steps: int) -> Floats:
    """The rows μ, μP, …, μPⁿ."""
    rows, step = np.empty((steps + 1, len(start))), P.T
    rows[0] = start
    for n in range(steps):
        rows[n + 1] = step @ rows[n]
    return rows


def eigenvalues(P: Floats) -> NDArray[np.complex128]:
    """P's eigenvalues, largest in size first, and 1 first of all."""
    values = np.linalg.eigvals(P).astype(complex)
    keys = np.round([values.imag, values.real, np.abs(values)], 9)
    return values[np.lexsort(-keys)]
