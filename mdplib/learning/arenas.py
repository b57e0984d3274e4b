"""The two places where an agent can act, an MDP and a Gymnasium environment, made to look alike."""

from typing import Any

import numpy as np

from ..errors import ModelError
from ..models.assembly import Names
from ..models.gym_tables import Space
from ..models.mdp import MDP
from ..models.rewards import discount
from ..numerics.sampling import pick
from .rules import Table

USUAL_GAMMA = 0.99  # for an environment, which has none of its own


class ModelArena:
    def __init__(self, mdp: MDP, gamma: float | None, start: Any) -> None:
        self.mdp = mdp if gamma is None else mdp.with_gamma(gamma)
        self.gamma, self.names, outcomes = self.mdp.gamma, mdp._names, mdp._outcomes
        self.terminal = outcomes.terminal
        self.available = outcomes.available | self.terminal[:, None]
        self.first = mdp._playable(start)
        starts = self.first.cumsum()
        arrays = outcomes.starts, outcomes.totals, outcomes.target, outcomes.reward, outcomes.ends
        # With the same types for every model, the loop is compiled only once.
        kinds = np.int64, float, np.int32, float, bool
        typed = (
            np.require(array, kind, ["C", "W"]) for array, kind in zip(arrays, kinds, strict=True)
        )
        self.table = Table._make([*typed, starts / starts[-1]])

    def reset(self, rng: np.random.Generator, q: Any) -> int:
        return pick(self.table.starts, 0, len(self.terminal), rng.random())

    def step(
        self, state: int, action: int, rng: np.random.Generator, q: Any
    ) -> tuple[int, float, bool, bool]:
        table, pair = self.table, state * len(self.names.actions) + action
        outcome = pick(table.totals, table.rows[pair], table.rows[pair + 1], rng.random())
        return (
            int(table.target[outcome]),
            float(table.reward[outcome]),
            bool(table.ends[outcome]),
            False,
        )


class GymArena:
    """Which actions are available is found out on the way, from `info["action_mask"]`."""

    def __init__(self, env: Any, gamma: float | None, start: Any) -> None:
        if start is not None:
            raise ModelError("An environment chooses its own start. Leave `start` out.")
        self.env, self.gamma = env, USUAL_GAMMA if gamma is None else discount(gamma)
        self._states, self._actions = Space.of(env, "observation"), Space.of(env, "action")
        self.names = Names(self._states.names, self._actions.names)
        self.terminal = np.zeros(len(self.names.states), dtype=bool)
        self.available = np.ones((len(self.terminal), len(self.names.actions)), dtype=bool)
        self._seeded_by: object = None

    def reset(self, rng: np.random.Generator, q: Any) -> int:
        seed = None if rng is self._seeded_by else int(rng.random() * 2**31)
        self._seeded_by = rng
        observation, info = self.env.reset(seed=seed)
        return self._arrive(observation, info, q)

    def step(
        self, state: int, action: int, rng: np.random.Generator, q: Any
    ) -> tuple[int, float, bool, bool]:
        observation, reward, terminated, truncated, info = self.env.step(
            self._actions.value(action)
        )
        if not abs(reward) < np.inf:
            pair = state * len(self.names.actions) + action
            raise ModelError(
                f"The reward for {self.names.of(pair)} was {reward}. It must be finite."
            )
        return self._arrive(observation, info, q), float(reward), bool(terminated), bool(truncated)

    def _arrive(self, observation: Any, info: dict[str, Any], q: Any) -> int:
        state, mask = self._states.position(observation), info.get("action_mask")
        if mask is not None and 0 < np.count_nonzero(mask) < q.shape[1]:
            q[state, np.equal(mask, 0)] = -np.inf
        return state


def arena_for(world: Any, gamma: float | None, start: Any) -> ModelArena | GymArena:
    return (ModelArena if isinstance(world, MDP) else GymArena)(world, gamma, start)
