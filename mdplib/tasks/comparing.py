"""Whether two pieces of plain data are the same answer."""

from typing import Any

import numpy as np


def same(got: Any, expected: Any, tolerance: float, unordered: bool = False) -> bool:
    got = unwrapped(got, expected)
    if isinstance(expected, list):
        if not isinstance(got, list) or len(got) != len(expected):
            return False
        if unordered:
            got, expected = in_order(got), in_order(expected)
        return all(same(a, b, tolerance) for a, b in zip(got, expected, strict=True))
    if isinstance(expected, float | bool) and isinstance(got, float | bool):
        return bool(np.isclose(got, expected, rtol=1e-9, atol=tolerance, equal_nan=True))
    if isinstance(expected, str) and isinstance(got, str):
        return got.strip().casefold() == expected.casefold()
    return bool(got == expected)


def unwrapped(value: Any, like: Any) -> Any:
    """[[a, b]] and [[a], [b]] stand for [a, b], and [a] for a, if `like` is that much flatter."""
    if isinstance(value, list) and depth(value) > depth(like):
        if len(value) == 1:
            return value[0]
        if all(isinstance(item, list) and len(item) == 1 for item in value):
            return [item[0] for item in value]
    return value


def depth(value: Any) -> int:
    return 1 + max(map(depth, value), default=0) if isinstance(value, list) else 0


def in_order(value: Any) -> Any:
    return sorted(map(in_order, value), key=repr) if isinstance(value, list) else value


def as_numbers(value: Any) -> Any:
    """The value as an array of floats, or None if it is ragged or holds anything else."""
    array = np.array(value, dtype=object)
    numeric = all(isinstance(entry, float | bool) for entry in array.flat)
    return array.astype(float) if numeric else None
