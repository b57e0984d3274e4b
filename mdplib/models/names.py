"""Names of states: from names to positions, and into messages."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..numerics.arrays import Ints, Mask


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
        raise ModelError(f"The name {repeated} is repeated in {where}. Give each its own.")
    return index


def in_levels(states: pd.Index, given: Any = None) -> pd.Index:
    """Tuples of one length as a MultiIndex, so that `q.loc[(0, 1)]` and `values.unstack()` work."""
    if isinstance(given, pd.MultiIndex):
        return given.copy()
    if states.dtype != object or any(type(name) is not tuple for name in states):
        return states
    kinds = {tuple(map(type, _plain(name))) for name in states}
    alike = len(kinds) == 1 and len(states[0]) > 1 and {*kinds.pop()} <= {int, str}
    return pd.MultiIndex.from_tuples(states) if alike else states


def is_one_name(value: object) -> bool:
    """A tuple is one name; a list, a set, a range, a generator or an array is several."""
    return pd.api.types.is_hashable(value) and not isinstance(value, range | Iterator)


def position(index: pd.Index, name: Any, kind: str = "state") -> int:
    # A grid's index would also answer to half a name, with a whole row of cells.
    whole = index.nlevels == 1 or (isinstance(name, tuple) and len(name) == index.nlevels)
    if is_one_name(name) and whole and name in index:
        return int(index.get_loc(name))
    if isinstance(name, tuple) and not isinstance(index[0], tuple):
        advice = "A tuple counts as one name; for several values use a list, in square brackets."
    elif isinstance(name, tuple):
        advice = f"The {kind}s are {listing(index)}."
    elif close := get_close_matches(str(name), [str(known) for known in index[:1000]], n=1):
        meant = next(known for known in index if str(known) == close[0])
        advice = f"Did you mean {quoted(meant)}?"
    else:
        advice = f"The {kind}s are {listing(index)}."
    raise ModelError(f"There is no {kind} {quoted(name)}. {advice}")


def positions(index: pd.Index, names: Any, kind: str = "state", once: bool = False) -> Ints:
    """The positions of one name, or of several, which must all differ if `once`."""
    if isinstance(names, pd.Index) and names.equals(index):
        return np.arange(len(index))
    if is_one_name(names) and not (isinstance(names, Set) and names not in index):
        return np.array([position(index, names, kind)])
    wanted = distinct(list(names), "the labels") if once else as_index(names)
    if wanted.dtype != object and index.nlevels == 1:
        found = index.get_indexer(wanted)
    else:
        place = dict(zip(index, range(len(index)), strict=True)) if len(wanted) > 20 else {}
        found = np.array([place.get(x, -1) if is_one_name(x) else -1 for x in wanted], np.intp)
    found[found < 0] = [position(index, name, kind) for name in wanted[found < 0]]
    return found


def marked(states: pd.Index, names: Any) -> Mask:
    mask = np.zeros(len(states), dtype=bool)
    mask[positions(states, names)] = True
    return mask


def quoted(name: object) -> str:
    return repr(_plain(name))


def _plain(name: object) -> Any:
    if type(name) is tuple:
        return tuple(map(_plain, name))
    return name.item() if isinstance(name, np.generic) else name


def listing(names: Sequence[Any] | pd.Index, most: int = 8) -> str:
    """The first few names, for a message."""
    shown = ", ".join(quoted(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
