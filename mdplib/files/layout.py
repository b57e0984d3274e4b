"""Which parts of a table are a matrix, and which are its title, labels and totals."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ..errors import ModelError
from ..numerics.arrays import Floats
from .headings import TOP_ROWS, is_total, key, without_notes
from .numbers import is_number
from .sums import all_sum_to_one
from .table import Table, Texts

ZEROS = ["", "-", "–", "—"]
LABELS = {"both": (1, 1), "columns": (1, 0), "rows": (0, 1), "none": (0, 0)}


def without_title(table: Table) -> Table:
    """From the matrix's first row to its last."""
    table = without_notes(table)
    lower = table.take(slice(len(table) // 2, None)).trimmed()
    left = lower.columns[0] - table.columns[0]
    top = table.cells[:TOP_ROWS, left:]
    start = None
    for place, row in enumerate(top):
        numeric = sum(map(is_number, row))
        words = sum(cell not in ZEROS and not is_number(cell) for cell in row[1:])
        if words > numeric and (start is None or not numeric):
            start = place if _could_label(row, top[place + 1 :, 0], lower) else start
        elif numeric > words and not row[0].endswith(":"):
            start = place if start is None else start
            if numeric > 1:
                break
    return _squared(table.take(slice(start, None)).trimmed())


def _could_label(row: Texts, row_labels: Texts, matrix: Table) -> bool:
    """Whether these words head the matrix's columns. A title seldom has just as many."""
    missing = len(matrix.columns) - (row != "").sum()
    if row[0] == "":
        return missing <= 2 and len(matrix.columns) - missing > 1
    if missing == 1:  # the corner, or the heading of the totals
        return bool({*map(key, row)} & {*map(key, row_labels)} - {""})
    return missing == 0 or (missing < 0 and matrix.separator != " ")


def _squared(table: Table) -> Table:
    """With a corner cell if it has none, as R and pandas print it. Other rows must be whole."""
    cells = table.cells.copy()
    widths = np.full(len(table), len(table.columns))
    if table.widths is not None:
        widths = np.minimum(widths, table.widths[table.rows - 1] - table.columns[0] + 1)
    short = widths < len(table.columns)
    if cells[0, 0] and widths[0] == len(table.columns) - 1 and not short[1:].any():
        labels = {*map(key, cells[1:, 0])}
        if key(cells[0, 0]) in labels and len(labels) == len(table) - 1:
            cells[0], short[0] = np.roll(cells[0], 1), False
    beyond = np.arange(len(table.columns)) >= widths[:, None]
    # Where blanks stand for zeros, some programs leave out the last ones.
    if not (cells == "")[1:, 1:][~beyond[1:, 1:]].any():
        short &= (cells[:, 1:] != "").any(axis=1)
        short[0] &= is_number(cells[0, min(1, widths[0] - 1)])
        table.refuse(
            beyond & short[:, None],
            f"That row is shorter than the longest, row {table.rows[widths.argmax()]}. Give every "
            "row a cell for each state, and look for a separator inside a name or a number.",
        )
    return replace(table, cells=cells)


@dataclass(frozen=True)
class Reading:
    """One way to see a table: how many rows or columns at each edge are not the matrix."""

    top: int
    left: int
    bottom: int
    right: int

    def parts(self, cells: Texts, values: Floats) -> tuple[Texts, Texts, Floats]:
        """The labels of the rows and of the columns, if any, and the matrix."""
        rows = slice(self.top, len(cells) - self.bottom)
        columns = slice(self.left, len(cells.T) - self.right)
        labels = cells[rows, : self.left].ravel(), cells[: self.top, columns].ravel()
        return *labels, values[rows, columns]

    def turned(self) -> "Reading":
        return Reading(self.left, self.top, self.right, self.bottom)

    def arguments(self) -> str:
        labels = next(name for name, edges in LABELS.items() if edges == (self.top, self.left))
        return f'`labels="{labels}", totals={bool(self.bottom or self.right)}`'


def readings(
    cells: Texts, values: Floats, counts: bool, labels: str | None, totals: bool | None
) -> list[Reading]:
    """The readings that make sense, with rows as "from". Words are NaN among the `values`."""
    if labels is not None and labels not in LABELS:
        raise ModelError('`labels` must be "both", "rows", "columns" or "none".')
    edges = LABELS.values() if labels is None else [LABELS[labels]]
    found = [
        reading
        for (top, left), bottom, right in product(edges, (0, 1), (0, 1))
        if totals in (None, bool(bottom or right))
        and _fits(reading := Reading(top, left, bottom, right), cells, values)
        and (labels is not None or _has_likely_labels(reading, cells, values, counts))
        and _has_likely_totals(reading, cells, values, counts)
        and _has_likely_totals(reading.turned(), cells.T, values.T, counts)
    ]
    if cells[0, 0] == "" and (cells == "").sum() == 1:  # a lone blank is a corner, not a zero
        found = [reading for reading in found if reading.top and reading.left] or found
    if not counts:
        right = [x for x in found if all_sum_to_one(x.parts(cells, values)[2].sum(axis=1))]
        if len(right) > 1 and right[0].top and right[0].left:
            right = right[:1]
        # With no good reading, the likeliest one goes on to have its fault named.
        return right or sorted(found, key=lambda x: -_marked_totals(x, cells))[:1]
    most = max((_marked_totals(reading, cells) for reading in found), default=0)
    return [reading for reading in found if _marked_totals(reading, cells) == most]


def _fits(reading: Reading, cells: Texts, values: Floats) -> bool:
    rows, columns, matrix = reading.parts(cells, values)
    if not matrix.size or np.isnan(values[reading.top :, reading.left :]).any():
        return False
    if "" in rows or "" in columns:
        return False
    return len(matrix) == len(matrix.T) or bool(len(rows) and len(columns))


def _has_likely_labels(reading: Reading, cells: Texts, values: Floats, counts: bool) -> bool:
    """Numbers are labels only if both sides share them, or if they count upwards."""
    rows, columns, _ = reading.parts(cells, values)
    labels = [*rows, *columns]
    if not labels:
        return True
    if len(rows) and len(columns):
        if not all(map(is_number, rows)) and not all(map(is_number, columns)):
            return True
        shared = {*map(key, rows)} & {*map(key, columns)}
        distinct = len({*rows}) == len(rows) and len({*columns}) == len(columns)
        return not is_number(cells[0, 0]) and distinct and bool(shared)
    if 2 * sum(map(is_number, labels)) <= len(labels):
        return True
    if not all(map(str.isdecimal, labels)):
        return not is_number(labels[-1]) and all(map(str.isdecimal, labels[:-1]))  # 0, 1, 2+
    steps = np.diff([float(label) for label in labels])
    return len(labels) > 1 and bool((steps == 1 if counts else steps > 0).all())


def _has_likely_totals(reading: Reading, cells: Texts, values: Floats, counts: bool) -> bool:
    """A last column is totals only if it says so, or adds up."""
    if not reading.right or (reading.top and is_total(cells[0, -1])):
        return True
    several = len(cells.T) - reading.left > 2
    return several and not wrong_totals(reading, cells, values, counts).any()


def _marked_totals(reading: Reading, cells: Texts) -> int:
    marks = [cells[0, -1]] * (reading.top * reading.right)
    marks += [cells[-1, 0]] * (reading.left * reading.bottom)
    return sum(map(is_total, marks))


def wrong_totals(reading: Reading, cells: Texts, values: Floats, counts: bool) -> Floats:
    """By row of the matrix: by how much its total is out, beyond rounding."""
    rows = slice(reading.top, len(cells) - reading.bottom)
    sums, totals = reading.parts(cells, values)[2].sum(axis=1), values[rows, -1]
    out = np.abs(sums - totals) > (0 if counts else 0.02 * np.maximum(totals, 1))
    return np.where(out & bool(reading.right), sums - totals, 0)
