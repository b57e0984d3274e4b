"""From the forms in which people write a square table to one sparse matrix with named states."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import ModelError
from ..numerics.arrays import Floats, Sparse
from .names import as_index, distinct, listing, positions, quoted


def square_table(table: Any, states: Any = None) -> tuple[Sparse, pd.Index]:
    """The table's numbers and its states. Where the table has labels, they decide the places."""
    names = None if states is None else distinct(states, "`states`")
    if sparse.issparse(table) and isinstance(table, Mapping):  # SciPy's DOK format is a dict too
        table = sparse.coo_array(table)
    if isinstance(table, Mapping):
        matrix, labels = _from_dicts(table)
    elif isinstance(table, pd.DataFrame):
        matrix, labels = _from_frame(table)
    elif isinstance(table, list | tuple) and any(isinstance(row, pd.Series) for row in table):
        return square_table(pd.DataFrame([pd.Series(row) for row in table]), states)
    else:
        matrix = _from_rows(table, names)
        labels = pd.RangeIndex(matrix.shape[0])
    if names is None:
        return matrix, labels
    _require_count(names, len(labels))
    if _is_unlabelled(labels) and not (isinstance(table, Mapping) and names.isin(labels).all()):
        return matrix, names
    order = positions(labels, names)
    return matrix[order][:, order], names


def real_numbers(values: Any) -> Floats | None:
    """The values as floats, or None if any is not a real number."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biuf" or (
            array.dtype == object and all(isinstance(value, Number) for value in array.flat)
        ):
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def labelled(table: Any, rows: pd.Index, columns: pd.Index, kind: str) -> Floats | None:
    """As `real_numbers`, but a DataFrame's labels decide its places, and what it lacks is 0."""
    numbers = real_numbers(table)
    if numbers is None or not isinstance(table, pd.DataFrame):
        return numbers
    places = [
        np.arange(len(names))
        if _is_unlabelled(labels) and len(labels) == len(names) and not labels.isin(names).all()
        else positions(names, labels, what, once=True)
        for labels, names, what in zip(table.axes, (rows, columns), ("state", kind), strict=True)
    ]
    placed = np.zeros((len(rows), len(columns)))
    placed[np.ix_(*places)] = numbers
    return placed


def _from_dicts(table: Mapping[Any, Any]) -> tuple[Sparse, pd.Index]:
    place = {name: number for number, name in enumerate(table)}
    _require_square((len(place), len(place)))
    rows, columns, values = [], [], []
    for origin, row in table.items():
        if not isinstance(row, Mapping | pd.Series):
            raise ModelError(
                f"The row of {quoted(origin)} should be a dict of next state to probability."
            )
        for target, value in row.items():
            if target not in place:
                raise ModelError(
                    f"{quoted(origin)} leads to {quoted(target)}, which has no row. Mend the "
                    f"spelling or, if the chain stops there, add {target!r}: {{{target!r}: 1}}."
                )
            rows.append(place[origin])
            columns.append(place[target])
            values.append(_number(value, origin, target))
    matrix = sparse.csr_array((values, (rows, columns)), shape=(len(place),) * 2, dtype=float)
    return matrix, as_index(table)


def _from_frame(frame: pd.DataFrame) -> tuple[Sparse, pd.Index]:
    rows = distinct(frame.index, "the row labels")
    columns = distinct(frame.columns, "the column labels")
    only_rows = rows.difference(columns, sort=False)
    only_columns = columns.difference(rows, sort=False)
    if only_rows.empty and only_columns.empty:
        return _from_rows(frame.to_numpy()[:, positions(columns, rows)], rows), rows
    if len(rows) == len(columns) and len(only_rows) == len(rows):
        for unlabelled, labels in (rows, columns), (columns, rows):
            # Rows 0, 1 under columns "1", "0", as from a CSV file, may well be labels after all.
            digits = unlabelled.astype(str)
            shuffled = digits.isin(labels).all() and digits.tolist() != labels.tolist()
            if _is_unlabelled(unlabelled) and not shuffled:
                return _from_rows(frame.to_numpy(), labels), labels
    raise ModelError(
        "Every state needs both a row and a column, with the same label. "
        f"Only a row: {listing(only_rows) or 'none'}. "
        f"Only a column: {listing(only_columns) or 'none'}."
    )


def _from_rows(table: Any, names: pd.Index | None) -> Sparse:
    if sparse.issparse(table):
        _require_square(table.shape)
        if table.dtype.kind == "c":
            raise ModelError("The matrix holds complex numbers. Probabilities are real.")
        return sparse.csr_array(table, dtype=float, copy=True)
    numbers = real_numbers(table)
    if numbers is None:
        _find_the_fault(table, names)
        raise ModelError(
            "Give the matrix as nested lists, an array, a DataFrame, a dict of dicts or a SciPy "
            f"sparse matrix of real numbers; this is a {type(table).__name__}."
        )
    _require_square(numbers.shape)
    return sparse.csr_array(numbers)


def _find_the_fault(table: Any, names: pd.Index | None) -> None:
    if isinstance(table, str) or not isinstance(table, Sequence | np.ndarray):
        return
    names = pd.RangeIndex(len(table)) if names is None else names
    _require_count(names, len(table))
    for origin, row in zip(names, table, strict=True):
        count = len(row) if isinstance(row, list | tuple | np.ndarray) else None
        if count != len(names):
            found = "is not a list" if count is None else f"has length {count}"
            raise ModelError(
                f"The row of state {quoted(origin)} {found}, but there are {len(names)} rows. "
                "Each row needs one number for every state, zeros included."
            )
        for target, value in zip(names, row, strict=True):
            _number(value, origin, target)


def _number(value: Any, origin: object, target: object) -> float:
    number = real_numbers(value)
    if number is None or number.ndim:
        raise ModelError(
            f"The entry from {quoted(origin)} to {quoted(target)} is {quoted(value)}. "
            "Write a number from 0 to 1, without quotes."
        )
    return float(number)


def _is_unlabelled(labels: pd.Index) -> bool:
    return labels.dtype.kind == "i" and labels.equals(pd.RangeIndex(len(labels)))


def _require_square(shape: tuple[int, ...]) -> None:
    if 0 in shape:
        raise ModelError("The matrix is empty. A chain needs at least one state.")
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ModelError(
            f"The matrix has shape {shape}. It must be square: a row and a column for each state."
        )


def _require_count(names: pd.Index, rows: int) -> None:
    if len(names) != rows:
        raise ModelError(f"The matrix has {rows} rows, but `states` has {len(names)} names.")
