"""How the other calls grow, from a lesson's size to a large one and ten times that."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import mdplib
from mdplib.tasks.judging import keys_of
from mdplib.tasks.sheet import Sheet
from mdplib.tasks.task import LESSONS, tasks_of

from . import inputs
from .measure import apart, heading, peak_megabytes, row, time_once

Job = Callable[[], Any]
_SPARSE_SIZES = (12, 10**4, 10**5)
_SHAPES: dict[str, tuple[Callable[[int], Any], tuple[int, ...]]] = {
    "corridor": (lambda states: inputs.queue(states, 0.5, 0.5), _SPARSE_SIZES),
    "queue": (inputs.queue, _SPARSE_SIZES),
    "well mixed": (lambda states: inputs.random_rows(states, states, 5), _SPARSE_SIZES),
    "four blocks": (inputs.blocks, _SPARSE_SIZES),
    "dense": (inputs.dense_chain, (12, 700, 2200)),  # ten times the entries
}


def _calls(P: Any) -> dict[str, Job]:
    states = P.shape[0]
    path = np.asarray(mdplib.MarkovChain(P).simulate(10 * states, 0, seed=0))
    onward = sparse.csr_array(P)[np.minimum(np.arange(states) + 1, states - 1)]
    choices = inputs.with_choice(P, onward)
    return {
        "classes": lambda: mdplib.MarkovChain(P).classes(),
        "stationary": lambda: mdplib.MarkovChain(P).stationary(),
        "hitting times": lambda: mdplib.MarkovChain(P).hitting_times(0),
        "fit": lambda: mdplib.MarkovChain.fit(path),
        "draw": lambda: mdplib.MarkovChain(P).draw().to_svg(),
        "evaluate": lambda: mdplib.MDP(*choices, 0.99).evaluate(0),
        "solve": lambda: mdplib.MDP(*choices, 0.99).solve(),
    }


def _solving(P: Any, R: Any) -> Job:
    return lambda: mdplib.MDP(P, R, 0.99).solve()


def _settling(P: Any) -> Job:
    return lambda: mdplib.MarkovChain(P).stationary()


def _write_log(path: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    order = rng.permutation(rows)
    stamps = np.datetime64("2024-01-01T00:00:00") + order.astype("timedelta64[s]")
    states = pd.Categorical.from_codes(rng.integers(3, size=rows), ["browse", "cart", "paid"])
    pd.DataFrame({"id": order // 100, "time": stamps, "state": states}).to_csv(path, index=False)


def _write_list(path: Path, states: int) -> None:
    P = inputs.random_rows(states, states, 3).tocoo()
    pd.DataFrame({"from": P.row, "to": P.col, "probability": P.data}).to_csv(path, index=False)


def _reading(read: Callable[[Path], Any], write: Callable[..., None], size: int) -> Job:
    folder = tempfile.TemporaryDirectory()
    apart(write, Path(folder.name) / "data.csv", size)
    return lambda: read(Path(folder.name) / "data.csv")


_LARGEST: dict[str, Callable[[], Job]] = {
    "solve a grid of a million states": lambda: _solving(*inputs.slippery_grid(1000)),
    "solve a random MDP of a million states, 4 actions, 5 successors": lambda: _solving(
        *inputs.random_mdp(10**6, 4, 5)
    ),
    "stationary, a queue of a million states": lambda: _settling(inputs.queue(10**6)),
    "stationary, a random chain of a million states": lambda: _settling(
        inputs.random_rows(10**6, 10**6, 5)
    ),
    "read a log of 1 million rows": lambda: _reading(mdplib.read_sequences, _write_log, 10**6),
    "read a log of 10 million rows": lambda: _reading(mdplib.read_sequences, _write_log, 10**7),
    "read a list of 100,000 states": lambda: _reading(mdplib.read_chain, _write_list, 10**5),
    "read a list of 1 million states": lambda: _reading(mdplib.read_chain, _write_list, 10**6),
}


def run(only: str) -> None:
    heading("shape", "states", *_calls(np.eye(1)))
    for name in (name for name in _SHAPES if only in name):
        for states in _SHAPES[name][1]:
            row(name, f"{states:,}", *apart(_time_calls, name, states))
    heading("work", "time", "peak memory")
    for name in (name for name in _LARGEST if only in name):
        row(name, *apart(_time_largest, name))
    if only in "checks":
        times = _time_checks()
        print(f"\nChecks: median {np.median(times) * 1000:.1f} ms, most {max(times) * 1000:.0f} ms")


def _shown(job: Job) -> str:
    try:
        seconds = time_once(job)
        seconds = time_once(job) if seconds < 5 else seconds  # again, with the compiler warm
    except mdplib.AccuracyError:
        return "refused"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def _time_calls(name: str, states: int) -> list[str]:
    return list(map(_shown, _calls(_SHAPES[name][0](states)).values()))


def _time_largest(name: str) -> tuple[str, str]:
    return _shown(_LARGEST[name]()), f"{peak_megabytes():.0f} MB"


def _time_checks() -> list[float]:
    """For each task, the check of its last known mistake, which is tried against all the others."""
    times = []
    for lesson in LESSONS:
        for name, key in keys_of(lesson).items():
            task, wrong = tasks_of(lesson)[name], key.mistakes[-1].produces
            sheet = Sheet(lesson, 0, {name: wrong if task.make_trials else wrong(task.givens(0))})
            times.append(time_once(partial(sheet.verdict, name)))
    return times
