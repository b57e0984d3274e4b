"""The matrices that everyone is given. They use neither mdplib nor any peer."""

from typing import Any

import numpy as np
from scipy import sparse


def dense_chain(states: int) -> Any:
    weights = np.random.default_rng(0).random((states, states))
    return weights / weights.sum(axis=1, keepdims=True)


def random_rows(rows: int, states: int, successors: int) -> Any:
    rng = np.random.default_rng(0)
    targets = rng.integers(states, size=(rows, successors), dtype=np.int32)
    targets[:, 0] = (np.arange(rows) + 1) % states  # a ring, so that every state can be reached
    chances = rng.dirichlet(np.ones(successors), rows)
    return _from_rows(targets, chances, states)


def random_mdp(states: int, actions: int = 8, successors: int = 10) -> tuple[Any, Any]:
    rewards = np.random.default_rng(1).random((states, actions))
    return random_rows(states * actions, states, successors), rewards


def slippery_grid(side: int, goal: float = 0, walls: float = 0) -> tuple[Any, Any]:
    """Moves cost 0.04 and slip one time in five. The goal, so far along the diagonal, absorbs."""
    cell, blocked = np.arange(side * side), np.random.default_rng(0).random(side * side) < walls
    (row, column), end = np.divmod(cell, side), round(goal * (side - 1)) * (side + 1)
    blocked[end] = False
    moves = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    onto = np.transpose(
        [(row + a).clip(0, side - 1) * side + (column + b).clip(0, side - 1) for a, b in moves]
    )
    onto = np.where(blocked[onto] | (cell == end)[:, None], cell[:, None], onto).astype(np.int32)
    targets = onto[:, [[0, 2, 3], [1, 2, 3], [2, 0, 1], [3, 0, 1]]].reshape(-1, 3)
    chances = np.tile([0.8, 0.1, 0.1], (len(targets), 1))
    rewards = (((targets == end) * chances).sum(axis=1) - 0.04).reshape(-1, 4)
    rewards[end] = 0
    return _from_rows(targets, chances, side * side), rewards


def queue(states: int, up: float = 0.3, down: float = 0.31) -> Any:
    here = np.arange(states, dtype=np.int32)
    targets = np.column_stack([here - 1, here, here + 1]).clip(0, states - 1)
    return _from_rows(targets, np.tile([down, 1 - up - down, up], (states, 1)), states)


def blocks(states: int, count: int = 4, leak: float = 1e-6) -> Any:
    """Well-mixed blocks, with a faint way from each to the next."""
    size = states // count
    onward = sparse.eye_array(size * count, format="csr")[np.roll(np.arange(size * count), -size)]
    within = sparse.block_diag([random_rows(size, size, 5)] * count, format="csr")
    return (1 - leak) * within + leak * onward


def with_choice(first: Any, second: Any) -> tuple[Any, Any]:
    """An MDP whose two actions are these chains, with rewards that rise along the states."""
    states = first.shape[0]
    order = np.arange(2 * states).reshape(2, states).T.ravel()
    rewards = np.linspace(0, 1, states)[:, None] - [0, 0.1]
    return sparse.vstack([sparse.csr_array(first), sparse.csr_array(second)], format="csr")[
        order
    ], rewards


def _from_rows(targets: Any, chances: Any, states: int) -> Any:
    starts = np.arange(0, targets.size + 1, targets.shape[1], dtype=np.int32)
    P = sparse.csr_array((chances.ravel(), targets.ravel(), starts), shape=(len(targets), states))
    P.sum_duplicates()
    return P
