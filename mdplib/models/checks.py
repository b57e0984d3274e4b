"""The checks that probabilities, starts and counts must pass."""

import inspect
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError, RoundingNotice
from ..numerics.arrays import Floats, Sparse, sources
from .names import is_one_name, position, positions, quoted
from .tables import real_numbers

ALLOWANCE = 0.01 + 1e-9  # lets .33, .33, .33 pass
QUIET_ALLOWANCE = 1e-5
MOST_TABLE_ENTRIES = 100_000_000


def stochastic(P: Sparse, states: pd.Index) -> Sparse:
    """P, checked to be a transition matrix and cleared of rounding. Changes P in place."""
    P.sum_duplicates()
    P.eliminate_zeros()
    if (bad := first_bad(P.data)) is not None:
        origin, target = states[sources(P)[bad]], states[P.indices[bad]]
        raise ModelError(
            f"The probability from {quoted(origin)} to {quoted(target)} is {P.data[bad]:g}. "
            "It must be a number from 0 to 1; write 0 for a move that cannot happen."
        )
    sums = P.sum(axis=1)
    miss = np.abs(sums - 1)
    worst = int(miss.round(12).argmax())
    if miss[worst] > QUIET_ALLOWANCE:
        fault = f"The probabilities out of {quoted(states[worst])} sum to {sums[worst]:g}, not 1."
        column_miss = np.abs(P.sum(axis=0) - 1).max()
        # Exact columns betray a transposed matrix even when its rows could pass as rounded.
        if column_miss <= (ALLOWANCE if miss[worst] > ALLOWANCE else 1e-9):
            raise ModelError(
                f'{fault} The columns do sum to 1: if your columns are "from", pass `P.T`.'
            )
        if miss[worst] > ALLOWANCE:
            raise ModelError(f"{fault} {_remedy(sums, worst)}")
        notify(f"{fault} That is the worst row; all were rescaled to sum to 1.")
    P.data /= np.repeat(np.where(miss > 1e-15, sums, 1), np.diff(P.indptr))
    return P


def _remedy(sums: Floats, worst: int) -> str:
    if sums[worst] == 0:
        return "If the chain stops there, give that state probability 1 of staying where it is."
    if np.allclose(sums, 100, rtol=ALLOWANCE):
        return "If these are percentages, divide them by 100."
    return "Mend that row: it must cover every next state once, staying put included."


def start_vector(start: Any, states: pd.Index) -> Floats:
    """A distribution over the states, from one state, a vector, or a dict or Series by name."""
    vector = np.zeros(len(states))
    if is_one_name(start):
        vector[position(states, start)] = 1
        return vector
    by_name = isinstance(start, Mapping | pd.Series)
    values = real_numbers([value for _, value in start.items()] if by_name else start)
    if values is None or values.ndim != 1:
        raise ModelError(
            "Give the start as one state, a flat list of probabilities, or a dict of state to "
            "probability."
        )
    if by_name:
        np.add.at(vector, positions(states, start.keys()), values)
    elif len(values) == len(states):
        vector[:] = values
    else:
        raise ModelError(f"The start has {len(values)} entries, for {len(states)} states.")
    if (bad := first_bad(vector)) is not None:
        raise ModelError(
            f"The start gives {quoted(states[bad])} probability {vector[bad]:g}. "
            "It must be a number from 0 to 1."
        )
    total = vector.sum()
    if abs(total - 1) > ALLOWANCE:
        raise ModelError(
            f"The start sums to {total:g}, not 1. If these are counts, divide them by their total."
        )
    if abs(total - 1) > QUIET_ALLOWANCE:
        notify(f"The start sums to {total:g}, and was rescaled to sum to 1.")
    return vector / total


def whole_number(value: Any, name: str, least: int = 0) -> int:
    if not (_is_real(value) and least <= value < np.inf) or value % 1:
        raise ModelError(f"`{name}` must be a whole number, {least} or more, not {quoted(value)}.")
    return int(value)


def positive(tolerance: Any) -> float:
    if not (_is_real(tolerance) and 0 < tolerance < np.inf):
        raise ModelError(
            f"`tolerance` must be a number above 0, such as 1e-6, not {quoted(tolerance)}."
        )
    return float(tolerance)


def generator(seed: Any) -> np.random.Generator:
    if isinstance(seed, list | tuple):
        seed = [whole_number(part, "seed") for part in seed]
    elif not isinstance(seed, np.random.Generator | np.random.SeedSequence | None):
        seed = whole_number(seed, "seed")
    return np.random.default_rng(seed)


def number_between(value: Any, name: str, low: float, high: float) -> float:
    if not (_is_real(value) and low <= value <= high):
        raise ModelError(
            f"`{name}` must be a number from {low:g} to {high:g}, not {quoted(value)}."
        )
    return float(value)


def _is_real(value: Any) -> bool:
    return pd.api.types.is_number(value) and not isinstance(value, bool | complex)


def require_room(rows: int, columns: int, instead: str) -> None:
    if rows * columns > MOST_TABLE_ENTRIES:
        raise ModelError(
            f"That takes a table of {rows:,} by {columns:,} numbers, and the limit is "
            f"{MOST_TABLE_ENTRIES:,} in all. {instead}"
        )


def first_bad(probabilities: Floats) -> int | None:
    if probabilities.min(initial=0) >= 0 and probabilities.max(initial=0) < np.inf:
        return None
    return int(np.argmax(~np.isfinite(probabilities) | (probabilities < 0)))


def notify(message: str) -> None:
    # Point at the user's own line, however deep inside mdplib the check ran.
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("mdplib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RoundingNotice, stacklevel=level)
