"""The kinds of array that the numerics pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
# Compressed sparse rows with no stored zeros, so that every entry is an arrow of the diagram.
Sparse: TypeAlias = sparse.csr_array


def sources(P: Sparse) -> Ints:
    """The row of each stored entry, to go with the columns in `P.indices`."""
    return np.repeat(np.arange(P.shape[0], dtype=P.indices.dtype), np.diff(P.indptr))


def keep_entries(P: Sparse, keep: Mask) -> Sparse:
    """A copy of P with only the stored entries that `keep` marks."""
    kept = P.copy()
    kept.data[~keep] = 0
    kept.eliminate_zeros()
    return kept


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """One run of consecutive numbers after another, each from its start."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
