"""Policy iteration with short cuts, for when only its last policy is wanted.

Plain improvement may spread the news of a far prize by one state a round, and each round costs
an exact evaluation.
"""

from contextlib import suppress

import numpy as np
from scipy.sparse import csgraph

from ..errors import AccuracyError
from ..progress import Report
from . import loops
from .arrays import Floats, Ints, Mask
from .bellman import Problem, greedy, noise
from .compiled import sized_for
from .structure import reachable

PLAIN_ROUNDS = 5
_SWEEPS_A_ROUND = 24


def improve_fully(problem: Problem, policy: Ints, report: Report) -> tuple[Floats, Ints]:
    """A policy that no action improves, with its values. With γ = 1 the first policy must end."""
    seen: set[int] = set()
    while True:
        seen.add(hash(policy.tobytes()))
        process = problem.following(policy)
        values = process.total(process.reward)
        report(1)
        margin = noise(np.append(values, process.reward))
        better = greedy(problem.q(values), margin, policy)
        if len(seen) > PLAIN_ROUNDS and (better != policy).any():
            ahead, better = _looking_further(problem, values, better, margin)
            if len(seen) >= 8 and len(seen).bit_count() == 1:
                better = _following_the_news(problem, ahead, better, better != policy, margin)
        if problem.gamma == 1:
            # An improvement can close a loop only if going round it gains.
            process = problem.following(better)
            if (loop := loops.trapped(process, process.gains[:, 0])).any():
                raise loops.EndlessLoop("gains", loop)
        better = loops.still_ending(problem, better, policy)
        if hash(better.tobytes()) in seen:
            return values, policy
        policy = better


def _following_the_news(
    problem: Problem, values: Floats, policy: Ints, improved: Mask, margin: float
) -> Ints:
    """Try heading for the nearest `improved` state from all that are worth less than it."""
    if not improved.any():
        return policy
    distance, _, nearest = csgraph.dijkstra(
        loops.arrows(problem).T,
        indices=np.flatnonzero(improved),
        return_predecessors=True,
        unweighted=True,
        min_only=True,
    )
    poorer = np.isfinite(distance) & ~improved & (values < values[nearest.clip(0)] - margin / 2)
    trial = np.where(poorer, loops.heading(problem, distance, arrives=False), policy)
    process = problem.following(trial)
    ends = reachable(process.moves.T.tocsr(), process.stopping[:, 0] > 0)
    process = problem.following(trial := np.where(ends, trial, policy))
    with suppress(AccuracyError):
        if problem.gamma < 1 or not loops.trapped(process).any():
            # Taking the better of two policies in each state is at least as good as either.
            return np.where(process.total(process.reward) > values + margin, trial, policy)
    return policy


def _looking_further(
    problem: Problem, values: Floats, policy: Ints, margin: float
) -> tuple[Floats, Ints]:
    """The values and the policy after some sweeps, forwards and backwards by turns."""
    P, values, policy = problem.moves, values.copy(), policy.copy()
    model = P.indptr, P.indices, problem.gamma * P.data, problem.reward
    loop = sized_for(_SWEEPS_A_ROUND * P.nnz, _sweep_in_place)
    for sweep in range(_SWEEPS_A_ROUND):
        loop(*model, np.arange(problem.states)[:: (-1) ** sweep].copy(), values, policy, margin)
    return values, policy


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
        first = 0
        for action in range(actions):
            pair, total = state * actions + action, reward[state, action]
            for entry in range(starts[pair], starts[pair + 1]):
                total += weights[entry] * values[targets[entry]]
            q[action] = total
            first = action if total > q[first] else first
        if q[first] > q[policy[state]] + margin:
            policy[state] = first
        values[state] = q[policy[state]]
