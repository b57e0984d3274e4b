"""Judge a plain answer against its key."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from typing import Any

import numpy as np

from .answers import Answer, plain
from .task import Task

THREE_DECIMALS = 5.1e-4


class Status(Enum):
    RIGHT = "Right"
    WRONG = "Not yet"
    BLANK = "Not attempted"


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str
    mistake: str = ""


@dataclass(frozen=True)
class Mistake:
    """A likely slip, recognised by what it would produce. The message never gives the answer."""

    name: str
    produces: Callable[..., Any]
    message: str


@dataclass(frozen=True)
class Key:
    """`right` and each mistake take the givens or, where a function is asked for, its arguments."""

    right: Callable[..., Any]
    mistakes: Sequence[Mistake]
    praise: str
    distributions: bool = False  # the answer, or each of its rows, sums to 1
    unordered: bool = False
    tolerance: float = THREE_DECIMALS


def keys_of(lesson: str) -> dict[str, Key]:
    return import_module(f".key.sheet{lesson}", __package__).KEYS


def judge(task: Task, key: Key, seed: int, answer: Answer) -> Verdict:
    is_function = task.make_trials is not None
    if answer.value is None and not answer.problem:
        todo = (
            "Write `{}` so that it returns a result" if is_function else "Set `{}` to your answer"
        )
        return Verdict(Status.BLANK, todo.format(task.name) + ", run that cell, and check again.")
    if answer.value is None:
        return Verdict(Status.WRONG, answer.problem)

    def outcomes(method: Callable[..., Any]) -> list[Any]:
        cases = task.trials(seed) if is_function else [(task.givens(seed),)]
        return [plain(method(*case)) for case in cases]

    def matches(expected: list[Any]) -> list[bool]:
        return [_same(a, b, key, key.tolerance) for a, b in zip(got, expected, strict=False)]

    got, right = answer.value if is_function else [answer.value], outcomes(key.right)
    if len(got) == len(right):
        if all(matches(right)):
            return Verdict(Status.RIGHT, key.praise)
        for mistake in key.mistakes:
            if all(matches(outcomes(mistake.produces))):
                lead = "" if is_function else _bad_sum(got[0], key)
                return Verdict(Status.WRONG, lead + mistake.message, mistake.name)
    if not is_function:
        return Verdict(Status.WRONG, _diagnose(got[0], right[0], key))
    failed = [*matches(right), False].index(False)
    call = f"`{task.name}({', '.join(map(_brief, task.trials(seed)[failed]))})`"
    if failed == len(got):
        return Verdict(Status.WRONG, f"The call {call} {answer.problem}")
    fault = _diagnose(got[failed], right[failed], key)
    return Verdict(Status.WRONG, f"The call {call} returned `{_brief(got[failed])}`. {fault}")


def _same(got: Any, expected: Any, key: Key, tolerance: float) -> bool:
    got, expected = _unwrapped(got, expected), _unwrapped(expected, got)
    if isinstance(expected, list):
        if not isinstance(got, list) or len(got) != len(expected):
            return False
        if key.unordered:
            got, expected = _sorted(got), _sorted(expected)
        return all(_same(a, b, key, tolerance) for a, b in zip(got, expected, strict=True))
    if isinstance(expected, float | bool) and isinstance(got, float | bool):
        return bool(np.isclose(got, expected, rtol=1e-9, atol=tolerance, equal_nan=True))
    return bool(got == expected)


def _unwrapped(value: Any, other: Any) -> Any:
    """[[a, b]] stands for [a, b], and [a] for a, when the other side is that much flatter."""
    if isinstance(value, list) and _depth(value) > _depth(other):
        if len(value) == 1:
            return value[0]
        if all(isinstance(item, list) and len(item) == 1 for item in value):
            return [item[0] for item in value]
    return value


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _sorted(value: Any) -> Any:
    return sorted(map(_sorted, value), key=repr) if isinstance(value, list) else value


def _numbers(value: Any) -> Any:
    """The value as an array of floats, or None if it is ragged or holds anything else."""
    array = np.array(value, dtype=object)
    numeric = all(isinstance(entry, float | bool) for entry in array.flat)
    return array.astype(float) if numeric else None


def _diagnose(got: Any, right: Any, key: Key) -> str:
    """What can be said of an unforeseen answer without giving the right one away."""
    got = _unwrapped(got, right)
    yours, wanted = _numbers(got), _numbers(right)
    if wanted is None or key.unordered:
        if _depth(got) != _depth(right):
            return "That is not the form that the task asks for. Read its last sentence again."
        return "That is not it. Check each name, and its spelling, against the givens."
    if yours is None or yours.shape != wanted.shape:
        form = "is something else" if yours is None else f"is {_form(yours)}"
        expected = "True or False" if isinstance(right, bool) else _form(wanted)
        return f"The answer should be {expected}, but yours {form}."
    if np.isnan(yours).any():
        return "It holds NaN. Look for a division of 0 by 0."
    if not isinstance(right, bool) and yours.any() and _same(got, right, key, 10 * key.tolerance):
        return "It is close. Don't round on the way, and keep at least four decimals at the end."
    if wanted.any() and np.allclose(yours, 100 * wanted, rtol=0.01):
        return "Give probabilities from 0 to 1, not percentages."
    return _bad_sum(got, key).strip() or "That is not the right value."


def _bad_sum(got: Any, key: Key) -> str:
    numbers = _numbers(got)
    if not key.distributions or numbers is None or not numbers.ndim:
        return ""
    numbers = numbers.squeeze()
    for row, total in enumerate(np.nan_to_num(numbers.sum(axis=-1), nan=1).ravel()):
        if abs(total - 1) > 0.002:
            place = "Your entries" if numbers.ndim == 1 else f"The entries in row {row}"
            return f"{place} sum to {total:.4g}, so this is not a distribution. "
    return ""


def _form(numbers: Any) -> str:
    if numbers.ndim == 0:
        return "a single number"
    if numbers.ndim == 1:
        return f"a list of length {len(numbers)}"
    return f"a {' by '.join(map(str, numbers.shape))} table"


def _brief(value: Any) -> str:
    def tidy(item: Any) -> Any:
        if isinstance(item, list):
            return [tidy(entry) for entry in item]
        if isinstance(item, float):
            return int(item) if item.is_integer() else float(f"{item:.4g}")
        return item

    shortener = reprlib.Repr()
    shortener.maxlist = 10
    written = shortener.repr(tidy(plain(value)))
    return f"np.array({written})" if isinstance(value, np.ndarray) else written
