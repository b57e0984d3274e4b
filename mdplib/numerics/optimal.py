"""Optimal values with a true error bound, by whichever method suits the problem."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import AccuracyError
from ..progress import Report
from . import bounds, loops, precise, sweeping
from .arrays import Floats, Ints
from .bellman import ROUNDING, Problem, chosen, noise
from .improvement import improve_fully
from .iteration import Estimate, policy_iteration
from .outcomes import Outcomes

MOST_SOLVED_EXACTLY = 1_000  # states; beyond that, sweeps get the first try


def solve(problem: Problem, outcomes: Outcomes, tolerance: float, report: Report) -> Estimate:
    """The bound is twice the values' own error, so that it also covers a difference of two."""
    found = None
    if problem.gamma < 1 and problem.states > MOST_SOLVED_EXACTLY:
        found = sweeping.solve(problem, tolerance / 2, report)
    if found is None or found.error_bound > tolerance / 2:
        found = _exactly(problem, outcomes, found.policy if found else None, tolerance / 2, report)
    if not 2 * found.error_bound <= tolerance:
        advice = "Use a γ below 1"
        if found.error_bound < np.inf:
            advice = f"Pass `tolerance={10.0 ** math.ceil(math.log10(4 * found.error_bound)):g}`"
        raise AccuracyError(
            f"Rounding stops these values, which reach {np.abs(found.values).max():.3g} in size, "
            f"from being proved right to within {tolerance:g}. {advice}."
        )
    # A model typed in decimals, such as γ = 0.9, was itself rounded when it became floats.
    typed = min(10 * noise(found.values), tolerance)
    return replace(found, error_bound=max(2 * found.error_bound, typed))


def improvements(problem: Problem, policy: Ints | None, report: Report) -> Iterator[Estimate]:
    """The rounds of plain policy iteration and, if that stalls short of it, an optimal policy.

    It stalls where a step's gain is lost in rounding, or with γ = 1 where it is best never to end.
    Any loop that has no total is found before the first round.
    """
    ending, idle, first = _prepared(problem, None)
    optimum = _improved(ending, first, report) if problem.gamma == 1 else None

    def rounds() -> Iterator[Estimate]:
        start = _real(problem, first, idle) if policy is None else policy
        for step in policy_iteration(problem, start):
            yield step
        base, extra, best = optimum or _improved(problem, step.policy, report)
        if (base + extra - step.values).max() > 1000 * noise(np.append(base, step.values)):
            yield next(policy_iteration(problem, _real(problem, best, idle)))

    return rounds()


def _prepared(problem: Problem, policy: Ints | None) -> tuple[Problem, Ints, Ints]:
    """The problem in which good policies end, the action that "rest" stands for, and a policy."""
    if problem.gamma < 1:
        policy = loops.way_out(problem)[0] if policy is None else policy
        return problem, policy, policy
    ending, idle = loops.with_rest(problem)
    way_out, stuck = loops.way_out(ending)
    if stuck.any():
        raise loops.EndlessLoop("no way out", stuck)
    return ending, idle, way_out


def _real(problem: Problem, policy: Ints, idle: Ints) -> Ints:
    return np.where(policy < problem.actions, policy, idle)


def _exactly(
    original: Problem, outcomes: Outcomes, policy: Ints | None, wanted: float, report: Report
) -> Estimate:
    problem, idle, policy = _prepared(original, policy)
    base, extra, policy = _improved(problem, policy, report)
    values = base + extra
    error = bounds.error_bound(problem, base, extra, policy, wanted, report)
    last_digit = ROUNDING / 2 * float(np.abs(values).max())
    if error + last_digit > wanted:
        # What the values still lack is small, so it can be proved right more closely.
        lacking = _lacking(problem, outcomes, values)
        base, extra, closer = _refined(lacking, policy, report)
        bound = bounds.error_bound(lacking, base, extra, closer, wanted / 2, report)
        bound += ROUNDING * float(np.abs(base).max())
        if bound < error:
            values, policy, error = values + (base + extra), closer, bound
    error += ROUNDING / 2 * float(np.abs(values).max())
    return Estimate(values, _real(original, policy, idle), error)


def _improved(problem: Problem, policy: Ints, report: Report) -> tuple[Floats, Floats, Ints]:
    """As `_refined`, but it refuses a loop whose gains and losses cancel."""
    base, extra, policy = _refined(problem, policy, report)
    if problem.gamma == 1:
        advantage = bounds.advantages(problem, base, extra)[0]
        tied = advantage >= -10 * noise(np.append(base, chosen(problem.stake, policy)))
        if (suspect := loops.paying_loops(problem, tied)).any():
            # Judge a loop by its own rewards, however large the values around it.
            paying = loops.lasting(problem, tied) & suspect[:, None] & problem.gains
            tied &= advantage >= -10 * noise(problem.stake[paying])
            if (swinging := loops.paying_loops(problem, tied)).any():
                raise loops.EndlessLoop("swings", swinging)
    return base, extra, policy


def _refined(problem: Problem, policy: Ints, report: Report) -> tuple[Floats, Floats, Ints]:
    """The optimal values in two parts, the second far smaller, and a policy that earns them."""
    base, policy = improve_fully(problem, policy, report)
    # What the values still lack is the optimal value of a problem that pays their advantages.
    advantage, doubt = bounds.advantages(problem, base, np.zeros(problem.states))
    taken = np.arange(problem.actions) == policy[:, None]
    lacking = replace(problem, reward=np.where(taken, advantage, advantage - 2 * doubt))
    return base, *improve_fully(lacking, policy, report)


def _lacking(problem: Problem, outcomes: Outcomes, values: Floats) -> Problem:
    """The problem that pays the advantages over `values`, found to twice the usual precision."""
    advantage, size = precise.advantages(outcomes, problem.gamma, values)
    if problem.gamma == 1:  # "rest" pays 0 and ends
        advantage, size = np.c_[advantage, -values], np.c_[size, abs(values)]
    available = np.isfinite(problem.reward)
    return replace(problem, reward=np.where(available, advantage, -np.inf), stake=size)
