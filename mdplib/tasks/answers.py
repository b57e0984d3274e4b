"""Collect a learner's answer, by name, as plain data that could be saved as JSON."""

import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from numbers import Number
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from ..models.chain import MarkovChain
from .task import Task

SECONDS_FOR_A_TRIAL = 5.0
_MOST_ENTRIES = 100_000


@dataclass(frozen=True)
class Answer:
    """A value, or the list of a function's results up to any `problem`. Blank if neither."""

    value: Any = None
    problem: str = ""


class _Unusable(Exception):
    """The answer is not a kind of thing that can be compared."""


class _TooSlow(BaseException):
    """Not an Exception, so that a learner's own `except` lets it through."""


def collect(task: Task, seed: int, namespace: Mapping[str, Any]) -> Answer:
    answer = namespace.get(task.name)
    if answer is None or answer is Ellipsis:
        return Answer()
    if task.make_trials is None:
        try:
            return Answer(plain(answer, task.states(seed)))
        except _Unusable as error:
            return Answer(problem=f"`{task.name}` {error}")
    if not callable(answer):
        return Answer(problem=f"`{task.name}` should be a function. Has that name been reused?")
    return _try_out(answer, task.trials(seed), task.keeps_arguments)


def plain(value: Any, states: Sequence[str] = ()) -> Any:
    """Numbers, strings and lists alone. Whatever is labelled by `states` is put in their order."""
    if isinstance(value, MarkovChain):
        value = value.to_frame()
    if isinstance(value, Mapping):
        nested = all(isinstance(row, Mapping) for row in value.values())
        value = pd.DataFrame(dict(value)).T.fillna(0) if nested else pd.Series(dict(value))
    if isinstance(value, pd.Series | pd.DataFrame):
        for axis, labels in enumerate(value.axes):
            if labels.is_unique and set(labels) <= set(states):
                value = value.reindex([state for state in states if state in labels], axis=axis)
    if isinstance(value, pd.Series | pd.DataFrame | pd.Index | np.ndarray | np.generic):
        value = np.asarray(value).tolist() if value.size <= _MOST_ENTRIES else range(value.size)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Number):
        return _real(value)
    if isinstance(value, list | tuple | range | Set):
        if len(value) > _MOST_ENTRIES:
            raise _Unusable(f"has {len(value):,} entries, far more than the answer has.")
        return [plain(item, states) for item in value]
    if value is Ellipsis:
        raise _Unusable("still holds a `...`. Fill in every place.")
    raise _Unusable(f"holds a {type(value).__name__}, which is not what the task asks for.")


def _real(number: Any) -> float:
    value = complex(number)
    if abs(value.imag) > 1e-9:
        raise _Unusable("holds complex numbers, but the answer is real.")
    return value.real


def _try_out(
    function: Callable[..., Any], trials: list[tuple[Any, ...]], keeps_arguments: bool
) -> Answer:
    results: list[Any] = []
    for arguments in trials:
        before = repr(arguments)
        try:
            quiet, silent = warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO())
            with quiet, silent, _time_limit(function):
                result = function(*arguments)
            if keeps_arguments and repr(arguments) != before:
                return Answer(results, "changed an array that it was given. Work on a `.copy()`.")
            results.append(None if result is Ellipsis else plain(result))
        except NotImplementedError:
            return Answer()
        except _TooSlow:
            return Answer(results, f"was still running after {SECONDS_FOR_A_TRIAL:g} seconds.")
        except _Unusable as error:
            return Answer(results, f"gave a result that {error}")
        except Exception as error:
            return Answer(results, f"raised {type(error).__name__}: {error}")
    return Answer(results) if any(result is not None for result in results) else Answer()


@contextmanager
def _time_limit(function: Callable[..., Any]) -> Iterator[None]:
    """Stop an endless loop in the learner's own code. Unlike a signal, this works on Windows."""
    deadline, own = time.monotonic() + SECONDS_FOR_A_TRIAL, getattr(function, "__globals__", None)

    def watch(frame: FrameType, *_: object) -> Any:
        if frame.f_globals is not own:
            return None
        if time.monotonic() > deadline:
            raise _TooSlow
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
