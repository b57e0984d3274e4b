"""Names of states and actions, from cells and back."""

import re
import unicodedata
from ast import literal_eval
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..models.names import as_index, is_one_name, listing, positions, quoted
from ..numerics.arrays import Ints
from .cells import as_text, from_text
from .table import Table, Texts

_INTEGER = "(?:0|-?[1-9][0-9]{0,17})"  # as Python prints one, so 01 and +1 are text
_LITERAL = re.compile(rf"{_INTEGER}|\({_INTEGER}(?:, {_INTEGER})+\)")


def to_names(cells: Texts) -> tuple[Ints, pd.Index]:
    """Each cell's position among the names, and the names in order of appearance.

    If every name is an integer or a tuple of integers, so is the result. Otherwise all are text.
    """
    codes, distinct = pd.factorize(cells)
    if all(map(_LITERAL.fullmatch, distinct)):
        return codes, as_index(literal_eval(x) if x[0] == "(" else int(x) for x in distinct)
    if "'" not in (joined := "".join(distinct)) and joined == _composed(joined):
        return codes, as_index(distinct)
    names = [x.removeprefix("'") if _is_literal(x) else from_text(_composed(x)) for x in distinct]
    merged, distinct = pd.factorize(np.array(names, dtype=object))
    return merged[codes], as_index(distinct)


def to_cells(names: Sequence[Hashable]) -> Texts:
    """The cells that `to_names` reads back as these names, or else as their text."""
    texts = [_composed(name) if isinstance(name, str) else quoted(name) for name in names]
    if len(set(texts)) < len(texts):
        alike = pd.Index(texts)[pd.Index(texts).duplicated()]
        raise ModelError(f"Two names would both be written as {listing(alike)}. Rename one.")
    if broken := [text for text in texts if re.search("[\n\r\0]", text)]:
        raise ModelError(f"A name in a file must be one line of text: rename {listing(broken)}.")
    literal = all(map(_LITERAL.fullmatch, texts))
    if literal and not any(isinstance(name, str) for name in names):
        return np.array(texts, dtype=object)
    guarded = [
        f"'{text}" if literal or (text[:1] == "'" and _is_literal(text)) else as_text(text)
        for text in texts
    ]
    return np.array(guarded, dtype=object)


def _composed(text: str) -> str:
    # macOS may store é, or a Hangul syllable, as several characters that look like the one.
    return unicodedata.normalize("NFC", text)


def _is_literal(cell: str) -> bool:
    return bool(_LITERAL.fullmatch(cell.lstrip("'")))


def require_names(table: Table, advice: str = "Write a name there.") -> None:
    table.refuse(table.cells == "", advice)
    if "\n" in "".join(table.cells.ravel().tolist()):
        table.refuse(
            np.frompyfunc(lambda cell: "\n" in cell, 1, 1)(table.cells) == 1,
            "A name must be on one line. Look for a stray quote.",
        )


def named_columns(table: Table, declared: Texts) -> tuple[Ints, pd.Index]:
    """As `to_names`, with a row of positions for each column.

    The `declared` names come first. If there are none, integers are sorted.
    """
    require_names(table)
    codes, names = to_names(np.concatenate([declared, *table.cells.T]))
    if names.dtype.kind == "i" and not len(declared):
        codes, names = names.argsort().argsort()[codes], names.sort_values()
    return codes[len(declared) :].reshape(table.cells.T.shape), names


def chosen(states: pd.Index, given: Any) -> Ints:
    """The positions of the states named in an argument, where 7 and "7" are the same."""
    if given is None:
        return np.zeros(0, dtype=int)
    wanted = [given] if is_one_name(given) else given
    return positions(states.map(str), [x if isinstance(x, str) else quoted(x) for x in wanted])
