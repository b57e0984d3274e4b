"""Prove how near some values are to the optimal ones, rounding included.

Values come in two parts, a `base` and a far smaller `extra`, which together hold more digits than
one float can. A long episode multiplies the error of a single step, so those digits are needed.
"""

from contextlib import suppress
from itertools import product

import numpy as np

from ..errors import AccuracyError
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
    shortfall, bound = np.maximum(chosen(doubt - advantage, policy), 0), np.inf
    if problem.gamma < 1:
        bound = float(max(shortfall.max(), (advantage + doubt).max())) / (1 - problem.gamma)
        if bound <= wanted:
            return bound
    # The policy earns these values, less each step's shortfall summed over an episode.
    below = 2 * float(problem.following(policy).total(shortfall).max())
    # Fine grains give the tighter bound, but coarse ones level a loop that is seldom left sooner.
    # A long leap saves sweeps, but may leave a hump that they never smooth out.
    unit = 2.0 ** np.frexp(max(chosen(doubt, policy).max(), 1e-280))[1]
    for leap, grain in product([max(wanted / 4, 16 * below), 16 * below], [unit / 4096, unit]):
        if (above := _headroom(problem, base, extra, policy, grain, leap, report)) < np.inf:
            break
    return min(bound, max(below, above))


def _headroom(
    problem: Problem,
    base: Floats,
    extra: Floats,
    policy: Ints,
    grain: float,
    longest_leap: float,
    report: Report,
) -> float:
    """How far the values must be raised until no backup raises them. No policy earns more.

    They rise in whole grains, so that states of equal value come out exactly level.
    """

    def whole(values: Floats) -> Floats:
        return np.round(values / grain) * grain

    base, extra = whole(base), extra + (base - whole(base))
    raised, patience = whole(extra), 200 + 10 * int(np.sqrt(problem.states))
    for sweep in range(1, patience):
        advantage, doubt = advantages(problem, base, raised)
        rise = best(advantage + doubt)
        if rise.max() <= 0:
            return float((raised - extra).max())
        raised = raised + np.where(rise > 0, np.maximum(whole(rise), grain), 0)
        if sweep < 20 or sweep.bit_count() == 1:
            # Leap ahead, by allowing for the doubt in every step of a whole episode.
            rising = np.where(rise > 0, (advantage + doubt).argmax(axis=1), policy)
            policy = still_ending(problem, rising, policy)
            needed = chosen(np.where(doubt > 0, 4 * (doubt + grain), 0), policy)
            with suppress(AccuracyError):
                leap = problem.following(policy).total(needed)
                if leap.max() < longest_leap:
                    raised = np.maximum(raised, whole(extra + leap))
        if sweep >= 8 and sweep.bit_count() == 1:
            # A rise would creep across a plateau by one state a sweep, so lift all of it at once.
            plateau, lift = np.unique(base + extra, return_inverse=True)[1], np.zeros(len(base))
            np.maximum.at(lift, plateau, raised - whole(extra))
            raised = whole(extra) + lift[plateau]
        report(1)
    return np.inf
