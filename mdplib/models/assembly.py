"""From an MDP as people write it, in arrays or in rows, to checked outcomes."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import ModelError
from ..numerics.arrays import Floats, Mask, Sparse, keep_entries, sources
from ..numerics.outcomes import Outcomes
from . import checks
from .names import as_index, distinct, in_levels, is_one_name, listing, marked, positions, quoted
from .rewards import by_state, first_unusable
from .tables import labelled, real_numbers

_FIELDS = "state, action, next state, probability, reward"


@dataclass(frozen=True)
class Names:
    states: pd.Index
    actions: pd.Index

    def of(self, pair: int | np.integer[Any]) -> str:
        state, action = divmod(int(pair), len(self.actions))
        return f"action {quoted(self.actions[action])} in state {quoted(self.states[state])}"


def from_arrays(
    P: Any, R: Any, states: Any, actions: Any, terminal: Any, available: Any
) -> tuple[Outcomes, Names]:
    matrix = _pair_matrix(P)
    shape = matrix.shape[1], matrix.shape[0] // matrix.shape[1]
    index = in_levels(_named(states, shape[0], "states"), states)
    names = Names(index, _named(actions, shape[1], "actions"))
    is_terminal = _terminal(terminal, names.states)
    allowed = _availability(available, names) & ~is_terminal[:, None]
    if not allowed.all():
        matrix = keep_entries(matrix, allowed.ravel()[sources(matrix)])
    paid = _paid(R, matrix, names, is_terminal, allowed)
    ends = is_terminal[matrix.indices] if is_terminal.any() else np.zeros(matrix.nnz, dtype=bool)
    outcomes = Outcomes(shape, matrix.indptr, matrix.indices, matrix.data, paid, ends)
    return _checked(outcomes, names, allowed, is_terminal), names


def from_rows(rows: Any, states: Any, actions: Any, terminal: Any) -> tuple[Outcomes, Names]:
    origins, choices, targets, chances, rewards, endings = _columns(rows)
    index = in_levels(_met([*origins, *targets], states, "state"), states)
    names = Names(index, _met(choices, actions, "action"))
    shape = len(names.states), len(names.actions)
    checks.require_room(*shape, "Let the states share their actions' names.")
    origin, target = positions(names.states, origins), positions(names.states, targets)
    pair = origin * shape[1] + positions(names.actions, choices, "action")
    probability, reward = _numbers(chances, "probability"), _numbers(rewards, "reward")
    is_terminal = _terminal(terminal, names.states)
    ends = _flags(endings) | is_terminal[target]

    # A state with no rows is terminal beyond doubt if every way into it says "ends".
    entered = np.bincount(target, minlength=shape[0]) > 0
    carried_on = np.bincount(target, ~ends & (probability != 0), shape[0]) > 0
    is_terminal |= entered & ~carried_on & (np.bincount(origin, minlength=shape[0]) == 0)
    live = ~is_terminal[origin]
    allowed = np.bincount(pair[live], minlength=shape[0] * shape[1]).reshape(shape) > 0

    keep = np.flatnonzero(live & (probability != 0))
    keep = keep[np.argsort(pair[keep], kind="stable")]
    starts = np.searchsorted(pair[keep], np.arange(allowed.size + 1))
    outcomes = Outcomes(shape, starts, target[keep], probability[keep], reward[keep], ends[keep])
    return _checked(outcomes, names, allowed, is_terminal), names


def _terminal(given: Any, states: pd.Index) -> Mask:
    if isinstance(given, list | np.ndarray | pd.Series):
        flags = real_numbers(given)
        if flags is not None and len(states) > 2 and flags.shape == states.shape and _binary(flags):
            raise ModelError(
                "`terminal` looks like a flag for each state. List the terminal states' names "
                "instead, each once."
            )
    return marked(states, [] if given is None else given)


def _checked(outcomes: Outcomes, names: Names, allowed: Mask, terminal: Mask) -> Outcomes:
    """The outcomes, with the rounding cleared from their probabilities."""
    if (idle := ~allowed.any(axis=1) & ~terminal).any():
        raise ModelError(
            f"There is no action in {listing(names.states[idle])}. If the episode ends there, say "
            "so with `terminal=[...]`. Otherwise mend the spelling, or add an action."
        )
    if (bad := checks.first_bad(outcomes.probability)) is not None:
        raise ModelError(
            f"After {names.of(outcomes.pair[bad])}, the probability of "
            f"{quoted(names.states[outcomes.target[bad]])} is {outcomes.probability[bad]:g}. "
            "It must be a number from 0 to 1."
        )
    if (bad := first_unusable(outcomes.paid.ravel())) is not None:
        pair = outcomes.pair[bad] if outcomes.paid.ndim == 1 else bad
        raise ModelError(
            f"A reward for {names.of(pair)} is {outcomes.paid.ravel()[bad]:g}. It must be a finite "
            "number. To forbid an action, leave out its rows or use `available=`."
        )
    sums = np.where(allowed, outcomes.sum(outcomes.probability), 1).ravel()
    miss = np.abs(sums - 1)
    worst = int(miss.round(12).argmax())
    fault = f"The probabilities after {names.of(worst)} sum to {sums[worst]:g}, not 1."
    if sums[worst] == 0:
        raise ModelError(
            f"{fault} If it can't be taken, say so with `available=`; if the episode is over "
            "there, with `terminal=`."
        )
    if miss[worst] > checks.ALLOWANCE:
        raise ModelError(f"{fault} They must cover every outcome once, staying put included.")
    if miss[worst] > checks.QUIET_ALLOWANCE:
        checks.notify(f"{fault} That is the worst case; all were rescaled to sum to 1.")
    if miss.max() <= 1e-15:  # to divide would only add rounding
        return outcomes
    rescaled = outcomes.probability / np.repeat(
        np.where(miss > 1e-15, sums, 1), np.diff(outcomes.starts)
    )
    return replace(outcomes, probability=rescaled)


# Arrays


def _pair_matrix(P: Any) -> Sparse:
    if isinstance(P, pd.DataFrame):
        raise ModelError(
            "P can't be a DataFrame, as its labels would be ignored. Pass `P.to_numpy()`, or give "
            "a table of outcomes to `MDP.from_outcomes`."
        )
    table = P if sparse.issparse(P) and P.dtype.kind != "c" else real_numbers(P)
    if table is None or table.ndim not in (2, 3) or 0 in table.shape:
        raise ModelError(
            "Give P as an array P[s, a, s'] of real numbers, with every row the same length, or as "
            "a SciPy sparse matrix whose row s * n_actions + a holds P[s, a]."
        )
    if table.ndim == 3 and table.shape[0] != table.shape[2]:
        swapped = " If yours is P[a, s, s'], pass `np.swapaxes(P, 0, 1)`."
        raise ModelError(
            f"P has shape {table.shape}. It must be P[s, a, s']: states, actions, states."
            + swapped * (table.shape[1] == table.shape[2])
        )
    if table.ndim == 2 and table.shape[0] % table.shape[1]:
        raise ModelError(
            f"P has shape {table.shape}. It needs a column for each state, and a row for each "
            "state and action: number s * n_actions + a."
        )
    flat = table.reshape((-1, table.shape[2])) if table.ndim == 3 else table
    matrix = sparse.csr_array(flat, dtype=float, copy=True)
    matrix.sum_duplicates()
    if not matrix.data.all():
        matrix.eliminate_zeros()
    return matrix


def _named(given: Any, count: int, what: str) -> pd.Index:
    names = pd.RangeIndex(count) if given is None else _usable(distinct(given, f"`{what}`"), what)
    if len(names) != count:
        raise ModelError(f"P has {count} {what}, but `{what}` has {len(names)} names.")
    return names


def _usable(names: pd.Index, what: str) -> pd.Index:
    if what == "actions" and names.dtype == object and names.isna().any():
        raise ModelError("An action has no name. None is kept for a terminal state's policy.")
    return names


def _binary(numbers: Floats) -> bool:
    return bool(np.isin(numbers, (0, 1)).all())


def _availability(available: Any, names: Names) -> Mask:
    shape = len(names.states), len(names.actions)
    if available is None:
        return np.ones(shape, dtype=bool)
    table = labelled(available, names.states, names.actions, "action")
    if table is None or table.shape != shape or not _binary(table):
        raise ModelError(
            f"`available` must be a table of True and False with shape {shape}: a row for each "
            "state, and a column for each action."
        )
    return table == 1


def _paid(R: Any, P: Sparse, names: Names, terminal: Mask, allowed: Mask) -> Floats:
    states, actions = allowed.shape
    if sparse.issparse(R) and R.dtype.kind != "c":
        full = R.shape in (P.shape, (states, actions, states)) and R.shape != allowed.shape
        table = sparse.csr_array(R.reshape(P.shape)) if full else R
        if R.shape in (allowed.shape, (states,)):
            R = table = R.toarray()
    else:
        table = labelled(R, names.states, names.actions, "action")
    if table is None or table.ndim < 2:
        vector = by_state(R, names.states, "reward")
        if (table is None or table.ndim) and (lost := terminal & (vector != 0)).any():
            raise ModelError(
                f"R gives the terminal state {listing(names.states[lost])} a reward, but R[s] is "
                "paid on leaving s, and a terminal state is never left. Make it 0, and put the "
                "reward on the way in, with R[s, a, s']."
            )
        return np.where(allowed, vector[:, None], 0)
    if table.shape == allowed.shape:
        return np.where(allowed, table, 0).astype(float)
    if table.shape in (P.shape, (states, actions, states)):
        return table.reshape(P.shape)[sources(P), P.indices].astype(float)
    raise ModelError(
        f"R has shape {table.shape}. It must be R[s], R[s, a] or R[s, a, s']: {(states,)}, "
        f"{(states, actions)} or {(states, actions, states)}."
    )


# Rows


def _columns(rows: Any) -> list[list[Any]]:
    if isinstance(rows, pd.DataFrame):
        rows = zip(*(column.tolist() for _, column in _in_order(rows).items()), strict=True)
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise ModelError(f"Give the outcomes as a list of rows, each of: {_FIELDS}.")
    listed = list(rows)
    if not listed:
        raise ModelError(f"There are no outcomes. Give at least one row of: {_FIELDS}.")
    for number, row in enumerate(listed):
        if not isinstance(row, tuple | list | np.ndarray) or len(row) not in (5, 6):
            raise ModelError(
                f"Row {number} is {row!r}. A row holds five things ({_FIELDS}), and perhaps a "
                "sixth: whether the episode ends."
            )
    columns = [[row[field] for row in listed] for field in range(5)]
    return [*columns, [len(row) == 6 and row[5] for row in listed]]


def _in_order(frame: pd.DataFrame) -> pd.DataFrame:
    """Columns go by their labels if all are known, and else by place if no label disagrees."""
    wanted = [*_FIELDS.split(", "), "ends"]
    labels = [str(label).lower().replace("_", " ").strip() for label in frame.columns]
    if sorted(labels) == sorted(wanted[: len(labels)]):
        return frame.iloc[:, [labels.index(name) for name in wanted[: len(labels)]]]
    if any(label in wanted and wanted.index(label) != at for at, label in enumerate(labels)):
        raise ModelError(
            f"The columns are {listing(frame.columns)}. Keep only these, named so: {_FIELDS}, and "
            "perhaps ends."
        )
    return frame


def _met(names: list[Hashable], given: Any, kind: str) -> pd.Index:
    """The names in the order given, or else in order of appearance; whole numbers are sorted."""
    if given is not None:
        if (index := distinct(given, f"`{kind}s`")).empty:
            raise ModelError(f"`{kind}s` is empty. List them all, or leave that argument out.")
        return _usable(index, f"{kind}s")
    try:
        index = _usable(as_index(dict.fromkeys(names)), f"{kind}s")
    except TypeError:
        bad = next(name for name in names if not is_one_name(name))
        raise ModelError(
            f"{bad!r} cannot be the name of a {kind}. Use a string or a tuple."
        ) from None
    return index.sort_values() if index.dtype.kind == "i" else index


def _numbers(column: list[Any], what: str) -> Floats:
    if (numbers := real_numbers(column)) is not None and numbers.ndim == 1:
        return numbers
    row = next(n for n, x in enumerate(column) if (y := real_numbers(x)) is None or y.ndim)
    raise ModelError(
        f"The {what} in row {row} is {quoted(column[row])}, which is not a number. The order is: "
        f"{_FIELDS}."
    )


def _flags(column: list[Any]) -> Mask:
    for row, flag in enumerate(column):
        if not isinstance(flag, Real | np.bool_) or flag not in (0, 1):
            raise ModelError(f"`ends` in row {row} is {quoted(flag)}. Write True or False.")
    return np.array(column, dtype=bool)
