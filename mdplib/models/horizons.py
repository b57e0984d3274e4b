"""Solving and evaluating an MDP with a fixed number of steps to go."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import ModelError
from ..numerics import bellman, iteration
from ..numerics.arrays import Floats
from ..progress import progress
from . import policies
from .checks import require_room
from .results import Evaluation, Solution

if TYPE_CHECKING:
    from .mdp import MDP


def solve(mdp: "MDP", horizon: int) -> Solution:
    require_room(horizon, len(mdp), "A policy has a row for each step. Shorten the horizon.")
    policy = np.empty((horizon, len(mdp)), dtype=np.int32)
    q, error = _nothing_left(mdp), 0.0
    with progress("Solving", "steps", horizon) as report:
        for row, (q, error) in enumerate(iteration.backward_induction(mdp._problem, horizon)):
            policy[row] = bellman.greedy(q, error)
            report(1)
    values = bellman.best(q)
    return Solution(mdp, values, policy, max(4 * error, bellman.noise(values)), q)


def evaluate(mdp: "MDP", horizon: int, policy: Any) -> Evaluation:
    timed = policies.watches_the_clock(policy)
    if timed and not set(range(1, min(horizon, len(policy) + 1) + 1)) <= set(policy.index):
        raise ModelError(f"The policy needs a row for each of 1 to {horizon} steps left.")
    pi = None if timed else mdp._pi(policy)
    values, q = np.zeros(len(mdp)), _nothing_left(mdp)
    with progress("Evaluating", "steps", horizon) as report:
        for left in range(1, horizon + 1):
            now = mdp._pi(policy.loc[left]) if pi is None else pi
            values = bellman.average(q := mdp._problem.q(values), now)
            report(1)
    return Evaluation(mdp, values, q, pi)


def _nothing_left(mdp: "MDP") -> Floats:
    return np.where(np.isfinite(mdp._problem.reward), 0, -np.inf)
