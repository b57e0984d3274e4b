"""Run a plain Python loop as it is when the job is small, and compiled when it is large."""

from collections.abc import Callable
from functools import cache
from typing import Any

# Loading Numba takes about as long as this many interpreted steps.
WORTH_COMPILING = 200_000


def sized_for(steps: int, loop: Callable[..., Any]) -> Callable[..., Any]:
    """The quicker form of `loop` for a job of this many steps. Both give the same results."""
    return _compiled(loop) if steps >= WORTH_COMPILING else loop


@cache
def _compiled(loop: Callable[..., Any]) -> Callable[..., Any]:
    import numba

    return numba.njit(cache=True)(loop)
