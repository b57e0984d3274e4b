"""Prove how near some values are to the optimal ones, rounding included.

Values come in two parts, a `base` and a far smaller `extra`, which together hold more digits than
one float can. A long episode multiplies the error of a single step, so those digits are needed.
"""

from itertools import count

import numpy as np

from ..progress import Report
from .arrays import Floats, Ints, sources
from .bellman import ROUNDING, Problem, best, chosen
from .loops import still_ending


def advantages(problem: Problem, base: Floats, extra: Floats) -> tuple[Floats, Floats]:
    """q − v for each action, and the most by which rounding can have falsified it.

    It is built from differences between values, so it is exactly 0 where they are level.
    """
    P, shape = problem.moves, problem.reward.shape
    pair = sources(P)
    here, there = pair // problem.actions, P.indices
    steps = problem.gamma * P.data * ((base[there] - base[here]) + (extra[there] - extra[here]))
    drift, travel = (np.bincount(pair, x, P.shape[0]).reshape(shape) for x in (steps, abs(steps)))
    lost = problem.stopping * (base + extra)[:, None]
    terms = np.diff(P.indptr).reshape(shape) + 4
    return problem.reward + drift - lost, terms * ROUNDING * (problem.stake + travel + abs(lost))


def error_bound(
    problem: Problem, base: Floats, extra: Floats, policy: Ints, wanted: float, report: Report
) -> float:
    """A bound on the distance of base + extra from v*, and from the values of `policy`."""
    advantage, doubt = advantages(problem, base, extra)
    shortfall = np.maximum(chosen(doubt - advantage, policy), 0)
    if problem.gamma < 1:
        bound = float(max(shortfall.max(), (advantage + doubt).max())) / (1 - problem.gamma)
        if bound <= wanted:
            return bound
    # The policy earns these values, less each step's shortfall summed over an episode.
    below = 2 * float(problem.following(policy).total(shortfall).max())
    return max(below, _headroom(problem, base, extra, policy, wanted, report))


def _headroom(
    problem: Problem, base: Floats, extra: Floats, policy: Ints, wanted: float, report: Report
) -> float:
    """How far the values must be raised until no backup raises them. No policy earns more.

    They rise in whole grains, so that states of equal value come out exactly level.
    """
    coarsest = chosen(advantages(problem, base, extra)[1], policy).max()
    grain = 2.0 ** (np.frexp(max(coarsest, 1e-280))[1] - 12)

    def whole(values: Floats) -> Floats:
        return np.round(values / grain) * grain

    base, extra = whole(base), extra + (base - whole(base))
    raised = whole(extra)
    for sweep in count(1):
        advantage, doubt = advantages(problem, base, raised)
        rise, gap = best(advantage + doubt), float((raised - extra).max())
        if rise.max() <= 0 or gap > wanted:
            return gap if rise.max() <= 0 else np.inf
        raised = raised + np.where(rise > 0, np.maximum(whole(rise), grain), 0)
        if sweep < 20 or sweep.bit_count() == 1:
            # Leap ahead, by allowing for the doubt in every step of a whole episode.
            rising = np.where(rise > 0, (advantage + doubt).argmax(axis=1), policy)
            policy = still_ending(problem, rising, policy)
            needed = chosen(np.where(doubt > 0, 4 * (doubt + grain), 0), policy)
            leap = problem.following(policy).total(needed)
            if leap.max() < wanted / 4:
                raised = np.maximum(raised, whole(extra + leap))
        report(1)
    raise AssertionError
