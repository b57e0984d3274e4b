"""Numbers as people write them: 0.5, 0,5, 50%, 1/2, 1 000."""

import re

import numpy as np

from ..errors import ModelError
from ..numerics.arrays import Floats
from .table import Table

NOT_A_NUMBER = "Write a number there, such as 0.25, 25% or 1/4."
# Is 1,234 a little over one, or over a thousand?
_DOUBTFUL = re.compile(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$", re.MULTILINE)
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}(?:[{0}]\d{{3}})+(?![\d{0}])"
_SPELLINGS = {"−": "-", "\xa0": " ", "\u202f": " ", " / ": "/", " %": "%", "%": "e-2"}
_NUMERIC = re.compile(r"^[-+\d.,][-+\d.,eE/]*$", re.MULTILINE)


def numbers(table: Table, decimal: str | None) -> Floats:
    """The cells as floats, with NaN for a blank and for anything else that is not a number."""
    if decimal not in (None, ".", ","):
        raise ModelError(f'`decimal` must be "." or ",", not {decimal!r}.')
    # One cell a line, so that each rule below is a single pass over them all.
    text = "\0".join(table.cells.ravel().tolist()).replace("\n", "?").replace("\0", "\n")
    for written, plain in _SPELLINGS.items():
        text = text.replace(written, plain)
    if " " in text or "'" in text:
        text = _ungrouped(text, " '")
    # Where semicolons separate, a point may well mark thousands.
    if "," in text or decimal == "," or table.separator == ";":
        decimal = decimal or _decimal_mark(text, table)
        text = _ungrouped(text, "," if decimal == "." else ".").replace(decimal, ".")
    values = np.fromiter(map(_number, text.split("\n")), float)
    return np.where(np.isfinite(values), values, np.nan).reshape(table.cells.shape)


def is_number(cell: str) -> bool:
    """Whether a cell looks like a number, whatever its decimal mark."""
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[-+\d.,eE/%'\s]*", cell))


def _decimal_mark(text: str, table: Table) -> str:
    text = "\n".join(_NUMERIC.findall(text))
    sure = _DOUBTFUL.sub("", text)
    # A decimal mark is the last in its number, and comes once.
    marks = [m for m in ".," if re.search(rf"^[^{m}\n]*[{m}][^.,\n]*$", sure, re.MULTILINE)]
    if len(marks) != 1 and (found := _DOUBTFUL.search(text)):
        table.refuse(
            np.frompyfunc(lambda cell: found[0].lstrip("+-") in cell, 1, 1)(table.cells) == 1,
            "That mark may start the decimals or group thousands. Say which mark is decimal: "
            '`decimal=","` or `decimal="."`.',
        )
    return "," if "," in marks else "."


def _ungrouped(text: str, marks: str) -> str:
    grouped = re.compile(_GROUPED.format(marks), re.MULTILINE)
    return grouped.sub(lambda found: re.sub(f"[{marks}]", "", found[0]), text)


def _number(text: str) -> float:
    try:
        if "/" in text:
            above, below = text.split("/")
            return int(above) / int(below)
        return np.nan if "_" in text else float(text)
    except (ValueError, ArithmeticError):
        return np.nan
