"""Time a job, and find its peak memory, in a process of its own."""

import multiprocessing
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

_SECONDS_OF_REPEATS, _MOST_REPEATS = 2, 15


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def time_once(job: Callable[[], Any]) -> float:
    began = time.perf_counter()
    _answer = job()  # held, so that freeing it is not timed
    return time.perf_counter() - began


def best_time(job: Callable[[], Any]) -> float:
    """The best of several runs. The caller has made one already, so compilers are warm."""
    times: list[float] = []
    while sum(times) < _SECONDS_OF_REPEATS and len(times) < _MOST_REPEATS:
        times.append(time_once(job))
    return min(times)


def peak_megabytes() -> float:
    """Of this whole process so far, with its imports and inputs. It needs Linux."""
    found = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(found[1]) / 1000 if found else 0


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
