"""Rewards, values and γ, from the forms in which people write them to checked numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import ModelError
from ..numerics.arrays import Floats, Sparse, sources
from .names import positions, quoted
from .tables import labelled, real_numbers

LARGEST_REWARD = 1e100  # leaves room for any sum of them


def discounted_returns(rewards: Any, gamma: float) -> Floats:
    """The return from each step of an episode on. The first is the whole episode's.

    >>> discounted_returns([1, 1, 1], gamma=0.5).tolist()
    [1.75, 1.5, 1.0]
    """
    gamma, numbers = discount(gamma), real_numbers(rewards)
    if numbers is None or numbers.ndim != 1 or not np.isfinite(numbers).all():
        raise ModelError("Give the rewards as a flat list of finite numbers, in the order paid.")
    returns, total = [], 0.0
    for reward in numbers[::-1].tolist():
        total = reward + gamma * total
        returns.append(total)
    return np.array(returns[::-1])


def discount(gamma: Any) -> float:
    number = None if isinstance(gamma, bool) else real_numbers(gamma)
    if number is None or number.ndim or not 0 <= number <= 1:
        raise ModelError(f"`gamma` must be a number from 0 to 1, such as 0.9, not {quoted(gamma)}.")
    return float(number)


def first_unusable(numbers: Floats) -> int | None:
    bad = ~(np.abs(numbers) <= LARGEST_REWARD)
    return int(bad.argmax()) if bad.any() else None


def by_state(given: Any, states: pd.Index, what: str) -> Floats:
    """A number for each state: one for all, a list, or a dict or Series that may leave out 0s."""
    by_name = isinstance(given, Mapping | pd.Series)
    numbers = real_numbers(list(given.values()) if isinstance(given, Mapping) else given)
    if numbers is None or numbers.ndim > 1:
        raise ModelError(
            f"Give the {what}s as a flat list of numbers, or a dict of state to {what}."
        )
    if numbers.ndim and not by_name and len(numbers) != len(states):
        raise ModelError(f"There are {len(numbers)} {what}s, for {len(states)} states.")
    vector = np.zeros(len(states))
    vector[positions(states, given.keys(), once=True) if by_name else slice(None)] = numbers
    if (bad := first_unusable(vector)) is not None:
        raise ModelError(
            f"The {what} of {quoted(states[bad])} is {vector[bad]:g}. It must be a finite number, "
            f"of size below {LARGEST_REWARD:g}."
        )
    return vector


def by_transition(given: Any, P: Sparse, states: pd.Index) -> Floats:
    """The reward on each arrow of P, from rewards by state or by transition."""
    origin = sources(P)
    if isinstance(given, Mapping) and not sparse.issparse(given):
        if any(isinstance(row, Mapping | pd.Series) for row in given.values()):
            given = _from_dicts(given, P, states)
    elif isinstance(given, pd.DataFrame):
        given = labelled(given, states, states, "state")
    usable = sparse.issparse(given) and given.ndim == 2 and given.dtype.kind != "c"
    table = sparse.csr_array(given, dtype=float) if usable else real_numbers(given)
    if table is None or table.ndim < 2:
        return by_state(given, states, "reward")[origin]
    if table.shape != P.shape:
        raise ModelError(
            f"The rewards have shape {table.shape}. Give a flat list of {len(states)}, one for "
            f"each state, or a table of shape {P.shape}, one for each transition."
        )
    paid = table[origin, P.indices]
    if (bad := first_unusable(paid)) is not None:
        move = f"{quoted(states[origin[bad]])} to {quoted(states[P.indices[bad]])}"
        raise ModelError(f"The reward from {move} is {paid[bad]:g}. It must be a finite number.")
    return paid


def _from_dicts(given: Mapping[Any, Any], P: Sparse, states: pd.Index) -> Sparse:
    entries = []
    for origin, row in given.items():
        paid = real_numbers([*dict(row).values()]) if isinstance(row, Mapping | pd.Series) else None
        if paid is None or paid.ndim != 1:
            raise ModelError(
                f"The rewards out of {quoted(origin)} should be a dict of next state to number."
            )
        entries += [(origin, target, reward) for target, reward in row.items()]
    rows, columns = (positions(states, [entry[side] for entry in entries]) for side in (0, 1))
    rewards = [float(entry[2]) for entry in entries]
    return sparse.csr_array((rewards, (rows, columns)), shape=P.shape)
