"""Optimal values with a true error bound, by whichever method suits the problem."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import AccuracyError
from ..progress import Report
from . import bounds, loops
from .arrays import Floats, Ints
from .bellman import ROUNDING, Problem, chosen, near_best, noise
from .iteration import Estimate, policy_iteration, slack

MOST_SOLVED_EXACTLY = 1_000  # states; beyond that, sweeps get the first try
_MOST_SWEEPS = 6_000


def solve(problem: Problem, tolerance: float, report: Report) -> Estimate:
    """The bound is twice the values' own error, so that it also covers a difference of two."""
    found = None
    if problem.gamma < 1 and problem.states > MOST_SOLVED_EXACTLY:
        found = _by_sweeps(problem, tolerance / 2, report)
    if found is None or found.error_bound > tolerance / 2:
        found = _exactly(problem, found.policy if found else None, tolerance / 2, report)
    if not 2 * found.error_bound <= tolerance:
        raise AccuracyError(
            f"Rounding stops these values, which reach {np.abs(found.values).max():.3g} in size, "
            f"from being proved right to within {tolerance:g}. Pass a larger `tolerance`, or "
            "lower γ."
        )
    # A model typed in decimals, such as γ = 0.9, was itself rounded when it became floats.
    typed = min(10 * noise(found.values), tolerance)
    return replace(found, error_bound=max(2 * found.error_bound, typed))


def improvements(problem: Problem, policy: Ints | None) -> Iterator[Estimate]:
    """The rounds of plain policy iteration. With γ = 1, a first policy that is given has values."""
    ending, idle, policy = _prepared(problem, policy)
    for step in policy_iteration(ending, policy):
        yield replace(step, policy=np.where(step.policy < problem.actions, step.policy, idle))


def _prepared(problem: Problem, policy: Ints | None) -> tuple[Problem, Ints, Ints]:
    """The problem in which good policies end, the action that "rest" stands for, and a policy."""
    if problem.gamma < 1:
        policy = loops.way_out(problem)[0] if policy is None else policy
        return problem, policy, policy
    ending, idle = loops.with_rest(problem)
    way_out, stuck = loops.way_out(ending)
    if stuck.any():
        raise loops.EndlessLoop("no way out", stuck)
    if policy is None:
        return ending, idle, way_out
    return ending, idle, np.where(loops.trapped(problem.following(policy)), problem.actions, policy)


def _exactly(original: Problem, policy: Ints | None, wanted: float, report: Report) -> Estimate:
    problem, idle, policy = _prepared(original, policy)
    base, policy = _improve_fully(problem, policy, report)
    # What the values still lack is the optimal value of a problem that pays their advantages.
    advantage, doubt = bounds.advantages(problem, base, np.zeros(problem.states))
    if problem.gamma == 1:
        tied = near_best(advantage, 10 * noise(np.append(base, chosen(problem.stake, policy))))
        if (swinging := loops.paying_loops(problem, tied)).any():
            raise loops.EndlessLoop("swings", swinging)
    taken = np.arange(problem.actions) == policy[:, None]
    lacking = replace(problem, reward=np.where(taken, advantage, advantage - 2 * doubt))
    extra, policy = _improve_fully(lacking, policy, report)
    error = bounds.error_bound(problem, base, extra, policy, wanted, report)
    error += ROUNDING * float(np.abs(base).max())
    return Estimate(base + extra, np.where(policy < original.actions, policy, idle), error)


def _improve_fully(problem: Problem, policy: Ints, report: Report) -> tuple[Floats, Ints]:
    for step in policy_iteration(problem, policy, hurry=True):
        values, policy = step.values, step.policy
        report(1)
    return values, policy


def _by_sweeps(problem: Problem, wanted: float, report: Report) -> Estimate:
    """Modified policy iteration, for as long as it promises to be the quicker way.

    If a backup changes every value by between `low` and `high`, then v* lies between γ / (1 − γ)
    times those above the result. An ending counts as one more state, whose value never changes.
    """
    ahead, ends = problem.gamma / (1 - problem.gamma), bool(problem.ending.any())
    values, sweeps = np.zeros(problem.states), 0
    while True:
        q = problem.q(values)
        policy = q.argmax(axis=1)
        backed_up = chosen(q, policy)
        low, high = _span(backed_up - values, ends)
        error = ahead * (high - low) / 2
        if error <= 0.9 * wanted or sweeps > _MOST_SWEEPS:
            error += slack(problem, np.append(values, backed_up)) / (1 - problem.gamma)
            carries_on = ~(problem.ending == 1).all(axis=1)
            return Estimate(backed_up + ahead * (low + high) / 2 * carries_on, policy, error)
        process, values = problem.following(policy), backed_up
        for _ in range(30):
            values, before, sweeps = process.q(values)[:, 0], values, sweeps + 1
            if np.ptp(np.array(_span(values - before, ends))) < 0.02 * (high - low):
                break
        sweeps += problem.actions
        report(1)


def _span(changes: Floats, ends: bool) -> tuple[float, float]:
    low, high = float(changes.min()), float(changes.max())
    return (min(low, 0), max(high, 0)) if ends else (low, high)
