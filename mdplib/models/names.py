"""Names of states: from names to positions, and into messages."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..numerics.arrays import Ints


def as_index(names: Iterable[Hashable]) -> pd.Index:
    """The names as a flat pandas index, each kept as it was given."""
    if isinstance(names, range | pd.RangeIndex):
        return pd.RangeIndex(names.start, names.stop, names.step)
    listed = names.tolist() if isinstance(names, np.ndarray) else list(names)
    # Left to itself, pandas would split tuples into levels and turn None into NaN.
    plain = pd.api.types.infer_dtype(listed, skipna=False) in ("string", "integer")
    return pd.Index(listed, dtype=None if plain else object, tupleize_cols=False)


def distinct(names: Any, where: str) -> pd.Index:
    """The names as an index, checked to be usable and all different."""
    if isinstance(names, str | set | frozenset) or not isinstance(names, Iterable):
        raise ModelError(f"Give {where} as a list of names in order, such as ['dry', 'wet'].")
    index = as_index(names)
    if index.dtype == object:
        for name in index:
            if not is_one_name(name):
                raise ModelError(f"{name!r} in {where} cannot be a name. Use a string or a tuple.")
    if not index.is_unique:
        repeated = listing(index[index.duplicated()].unique())
        raise ModelError(f"The name {repeated} is repeated in {where}. Give each state its own.")
    return index


def is_one_name(value: object) -> bool:
    """A tuple is one name; a list, a set, a range, a generator or an array is several."""
    return pd.api.types.is_hashable(value) and not isinstance(value, range | Iterator)


def position(states: pd.Index, name: Any) -> int:
    if is_one_name(name) and name in states:
        return int(states.get_loc(name))
    if isinstance(name, tuple) and not isinstance(states[0], tuple):
        advice = "A tuple counts as one name; for several values use a list, in square brackets."
    elif close := get_close_matches(str(name), [str(state) for state in states[:1000]], n=1):
        meant = next(state for state in states if str(state) == close[0])
        advice = f"Did you mean {quoted(meant)}?"
    else:
        advice = f"The states are {listing(states)}."
    raise ModelError(f"There is no state {quoted(name)}. {advice}")


def positions(states: pd.Index, names: Any) -> Ints:
    """The positions of one name, or of several."""
    if is_one_name(names) and not (isinstance(names, Set) and names not in states):
        return np.array([position(states, names)])
    wanted = as_index(names)
    if wanted.dtype == object:
        return np.array([position(states, name) for name in wanted], dtype=np.intp)
    found = states.get_indexer(wanted)
    found[found < 0] = [position(states, name) for name in wanted[found < 0]]
    return found


def quoted(name: object) -> str:
    return repr(name.item() if isinstance(name, np.generic) else name)


def listing(names: Sequence[Any] | pd.Index, most: int = 8) -> str:
    """The first few names, for a message."""
    shown = ", ".join(quoted(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
