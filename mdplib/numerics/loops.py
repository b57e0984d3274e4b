"""With γ = 1, what matters is the loops that an episode can stay in for ever."""

from dataclasses import replace
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from .arrays import Floats, Ints, Mask, Sparse, sources
from .bellman import Problem
from .compiled import sized_for
from .structure import fewest_steps, find_classes


class EndlessLoop(Exception):
    """Undiscounted rewards have no total, because of a loop through these states."""

    def __init__(self, fault: Literal["no way out", "gains", "swings"], states: Mask) -> None:
        self.fault, self.states = fault, np.flatnonzero(states)


def trapped(process: Problem, marked: Mask | None = None) -> Mask:
    """For one action: the states of the closed classes that never end, and hold a `marked` one."""
    classes = find_classes(process.moves)
    endless = classes.closed & (np.bincount(classes.label, process.ending[:, 0]) == 0)
    if marked is not None:
        endless &= np.bincount(classes.label, marked) > 0
    return endless[classes.label]


def values_of(process: Problem) -> Floats:
    """The exact values of a problem with one action, whatever its γ."""
    if process.gamma == 1:
        if (paying := trapped(process, process.stake[:, 0] > 0)).any():
            raise EndlessLoop("no way out", paying)
        # Going round for ever unpaid is as good as ending.
        process = replace(process, ending=process.ending + trapped(process)[:, None])
    return process.total(process.reward)


def way_out(problem: Problem) -> tuple[Ints, Mask]:
    """A policy that heads for the nearest ending, and the states that have no path to one."""
    can_end = (problem.ending > 0).any(axis=1)
    distance = np.full(problem.states, np.inf)
    if can_end.any():
        distance = fewest_steps(arrows(problem).T.tocsr(), np.flatnonzero(can_end))
    stuck = np.isinf(distance)
    return np.where(stuck, problem.reward.argmax(axis=1), heading(problem, distance, True)), stuck


def heading(problem: Problem, distance: Floats, arrives: bool) -> Ints:
    """Of the actions that can get nearer, the one that does so most on average.

    To end the episode is either to arrive, or to be as far away as can be.
    """
    distance, pair = np.minimum(distance + 1, problem.states + 1), sources(problem.moves)
    nearer = (problem.ending > 0).ravel() & arrives
    nearer[pair[distance[problem.moves.indices] < distance[pair // problem.actions]]] = True
    left = problem.moves @ distance + (0 if arrives else problem.states) * problem.ending.ravel()
    return np.where(nearer, left, np.inf).reshape(problem.ending.shape).round(9).argmin(axis=1)


def with_rest(problem: Problem) -> tuple[Problem, Ints]:
    """Add a last action, "rest", which ends with 0 wherever one can stay unpaid for ever.

    Then every policy worth having ends. Also gives, by state, a real action that stays so.
    """
    idle = lasting(problem, (problem.stake == 0) & np.isfinite(problem.reward))
    lengths = np.diff(problem.moves.indptr).reshape(idle.shape)
    starts = np.append(0, np.cumsum(np.pad(lengths, ((0, 0), (0, 1)))))
    moves = sparse.csr_array(
        (problem.moves.data, problem.moves.indices, starts), (len(starts) - 1, problem.states)
    )
    can_rest = idle.any(axis=1)
    rest = {
        "ending": can_rest,
        "reward": np.where(can_rest, 0, -np.inf),
        "stake": 0,
        "gains": False,
    }
    tables = {
        name: np.insert(getattr(problem, name), problem.actions, column, axis=1)
        for name, column in rest.items()
    }
    return replace(problem, moves=moves, **tables), idle.argmax(axis=1)


def still_ending(problem: Problem, policy: Ints, before: Ints) -> Ints:
    """`policy`, but as `before` in any loop that it would close. `before` must end."""
    while problem.gamma == 1 and (loop := trapped(problem.following(policy))).any():
        policy = np.where(loop, before, policy)
    return policy


def paying_loops(problem: Problem, allowed: Mask) -> Mask:
    """The states of the loops of `allowed` actions in which some step can pay more than 0."""
    pair = sources(problem.moves)
    while ((allowed := lasting(problem, allowed)) & problem.gains).any():
        label = csgraph.connected_components(arrows(problem, allowed), connection="strong")[1]
        leaving = pair[label[pair // problem.actions] != label[problem.moves.indices]]
        if not allowed.ravel()[leaving].any():
            return np.isin(label, label[(allowed & problem.gains).any(axis=1)])
        allowed.ravel()[leaving] = False
    return np.zeros(problem.states, dtype=bool)


def lasting(problem: Problem, allowed: Mask) -> Mask:
    """Those of the `allowed` actions with which an episode can be kept going for ever."""
    allowed = allowed & (problem.ending == 0)
    pairs = np.flatnonzero(allowed)
    into = problem.moves[pairs].tocsc()
    options = allowed.sum(axis=1)
    strike_out = sized_for(into.nnz // 4 + problem.states, _strike_out)
    strike_out(into.indptr, pairs[into.indices], allowed.reshape(-1), options, problem.actions)
    return allowed


def _strike_out(starts: Ints, leading_in: Ints, allowed: Mask, options: Ints, actions: int) -> None:
    """A state with no option left rules out each action that may lead to it, and so on."""
    lost = [state for state in range(len(options)) if options[state] == 0]
    while lost:
        state = lost.pop()
        for pair in leading_in[starts[state] : starts[state + 1]]:
            if allowed[pair]:
                allowed[pair] = False
                options[pair // actions] -= 1
                if options[pair // actions] == 0:
                    lost.append(pair // actions)


def arrows(problem: Problem, allowed: Mask | None = None) -> Sparse:
    """The moves from state to state that some action can make."""
    pair, target = sources(problem.moves), problem.moves.indices
    if allowed is not None:
        pair, target = pair[kept := allowed.ravel()[pair]], target[kept]
    entries = np.ones(len(pair)), (pair // problem.actions, target)
    return sparse.csr_array(entries, shape=(problem.states,) * 2)
