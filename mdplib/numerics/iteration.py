"""Value iteration, policy iteration and what lies between, each as an iterator of its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .bellman import ROUNDING, Problem, best, greedy, noise
from .compiled import sized_for
from .loops import EndlessLoop, still_ending, trapped


@dataclass(frozen=True)
class Estimate:
    values: Floats
    policy: Ints
    error_bound: float  # on the distance of any value from the optimal one


def slack(problem: Problem, values: Floats) -> float:
    """The most by which rounding can falsify one backup of the best actions."""
    terms = int(np.diff(problem.moves.indptr).max()) + 3
    luck = problem.stake - np.abs(np.nan_to_num(problem.reward, neginf=0))
    return terms * ROUNDING * float(2 * np.abs(values).max() + luck.max())


def contraction_bound(problem: Problem, values: Floats, q: Floats) -> float:
    """If a backup moves no value by more than δ, none is further than δ / (1 − γ) from v*."""
    if problem.gamma == 1:
        return np.inf
    return (float(np.abs(best(q) - values).max()) + slack(problem, values)) / (1 - problem.gamma)


def modified_policy_iteration(problem: Problem, values: Floats, sweeps: int) -> Iterator[Estimate]:
    """Take the greedy policy, and evaluate it by `sweeps` sweeps. One sweep is value iteration."""
    while True:
        q = problem.q(values)
        policy = greedy(q, noise(values))
        yield Estimate(values, policy, contraction_bound(problem, values, q))
        values = best(q)
        if sweeps > 1:
            values = swept(problem.following(policy), values, sweeps - 1)


def swept(process: Problem, values: Floats, sweeps: int) -> Floats:
    for _ in range(sweeps):
        values = process.q(values)[:, 0]
    return values


def policy_iteration(problem: Problem, policy: Ints, hurry: bool = False) -> Iterator[Estimate]:
    """Evaluate exactly and improve, by turns. With γ = 1 the first policy must end.

    In a `hurry`, news that spreads by only a state a round is helped along by sweeps.
    """
    seen: set[int] = set()
    while (fingerprint := hash(policy.tobytes())) not in seen:
        seen.add(fingerprint)
        process = problem.following(policy)
        values = process.total(process.reward)
        q = problem.q(values)
        yield Estimate(values, policy, contraction_bound(problem, values, q))
        margin = noise(np.append(values, process.reward))
        better = greedy(q, margin, policy)
        if hurry and len(seen) > 5 and (better != policy).any():
            better = _looking_further(problem, values.copy(), better, margin)
        if problem.gamma == 1:
            # An improvement can close a loop only if going round it gains.
            process = problem.following(better)
            if (loop := trapped(process, process.gains[:, 0])).any():
                raise EndlessLoop("gains", loop)
        policy = still_ending(problem, better, policy)


def backward_induction(problem: Problem, horizon: int) -> Iterator[tuple[Floats, float]]:
    """q with 1, 2, … steps to go, and a bound on what rounding has done to it."""
    values, error = np.zeros(problem.states), 0.0
    luck, per_unit = slack(problem, values), slack(problem, np.ones(1))
    for _ in range(horizon):
        q = problem.q(values)
        before, values = values, best(q)
        size = max(np.abs(before).max(), np.abs(values).max())
        error = problem.gamma * error + luck + (per_unit - luck) * float(size)
        yield q, error


def _looking_further(problem: Problem, values: Floats, policy: Ints, margin: float) -> Ints:
    P, sweeps = problem.moves, 6
    loop = sized_for(sweeps * P.nnz // 4, _sweep_in_place)
    for sweep in range(sweeps):
        order = np.arange(problem.states)[:: (-1) ** sweep].copy()
        loop(
            P.indptr,
            P.indices,
            problem.gamma * P.data,
            problem.reward,
            order,
            values,
            policy,
            margin,
        )
    return policy


def _sweep_in_place(
    starts: Ints,
    targets: Ints,
    weights: Floats,
    reward: Floats,
    order: Ints,
    values: Floats,
    policy: Ints,
    margin: float,
) -> None:
    """Each backup uses the ones just made, so one sweep can carry news down a whole corridor."""
    actions = reward.shape[1]
    q = np.empty(actions)
    for state in order:
        for action in range(actions):
            pair, total = state * actions + action, reward[state, action]
            for entry in range(starts[pair], starts[pair + 1]):
                total += weights[entry] * values[targets[entry]]
            q[action] = total
        if q.max() > q[policy[state]] + margin:
            policy[state] = q.argmax()
        values[state] = q[policy[state]]
