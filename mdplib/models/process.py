"""What reward processes and decision processes share: outcomes, γ, episodes and sweeps."""

import copy
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..numerics import episodes, iteration, loops
from ..numerics.arrays import Floats, Ints
from ..numerics.bellman import Problem
from ..numerics.iteration import Estimate
from ..numerics.outcomes import Outcomes
from ..numerics.sampling import draw_states
from ..numerics.structure import reachable
from ..progress import progress
from .base import Model
from .checks import generator, require_room, start_vector, whole_number
from .names import listing
from .rewards import by_state, discount

LONGEST_EPISODE = 10_000_000
_NEGLIGIBLE = 1e-12  # a discount past which no later reward counts
_FAULTS = {
    "no way out": "an episode that reaches {} never ends, and its rewards go on for ever",
    "gains": "an episode can go round {} for ever, and gain more and more",
    "swings": "an episode can go round {} for ever, with gains and losses that never settle",
}


class Process(Model):
    gamma: float
    _outcomes: Outcomes
    _INSTEAD_OF_CHANGING = "Make a new one; `with_gamma` gives a copy with another γ."

    @property
    def terminal(self) -> list[Hashable]:
        """The states in which an episode is over. They are worth 0.

        >>> from mdplib import worlds
        >>> worlds.student_mrp().terminal
        ['Sleep']
        """
        return self._index[self._outcomes.terminal].tolist()

    def with_gamma(self, gamma: float) -> Self:
        """The same model with another discount factor.

        >>> from mdplib import worlds
        >>> worlds.ice_cream_stall().with_gamma(0).values().tolist()
        [2.0, 0.0, -1.0]
        """
        other = copy.copy(self)
        vars(other).update(gamma=discount(gamma))
        vars(other).pop("_problem", None)
        return other

    @cached_property
    def _problem(self) -> Problem:
        return Problem.of(self._outcomes, self.gamma)

    def _values(self, values: Any) -> Floats:
        """A guess at the values, with the terminal states at 0 whatever it says."""
        return np.where(self._outcomes.terminal, 0, by_state(values, self._index, "value"))

    @contextmanager
    def _naming_loops(self, subject: str = "") -> Iterator[None]:
        try:
            yield
        except loops.EndlessLoop as loop:
            fault = _FAULTS[loop.fault].format(listing(self._index[loop.states]))
            raise ModelError(
                f"With γ = 1 the total reward{subject} has no limit: {fault}. Use a γ below 1, "
                "give a `horizon`, or change that loop."
            ) from None

    def _exact(self, process: Outcomes, horizon: int | None, subject: str = "") -> Floats:
        """The values of a reward process on these states."""
        problem = Problem.of(process, self.gamma)
        if horizon is None:
            with self._naming_loops(subject):
                return loops.values_of(problem)
        values = np.zeros(len(self))
        with progress("Evaluating", "steps", horizon) as report:
            for _ in range(horizon):
                values = problem.q(values)[:, 0]
                report(1)
        return values

    def _sweeps(
        self, values: Floats, sweeps: int, tolerance: float, exact: Callable[[], Estimate]
    ) -> Iterator[Estimate]:
        """Sweep until the bound is met. Where sweeps can't get there, end with the exact answer."""
        # With γ = 1 that comes first, since sweeps would run for ever on a loop that has no total.
        answer = exact() if self.gamma == 1 else None
        smallest, stalled, before = np.inf, 0, values + np.inf
        for step in iteration.modified_policy_iteration(self._problem, values, sweeps):
            yield step
            if step.error_bound <= tolerance:
                return
            change, before = np.abs(step.values - before).max(), step.values
            smallest, stalled = min(smallest, change), 0 if change < smallest else stalled + 1
            if stalled > len(self) + 100 or change <= (tolerance if answer else 0):
                break
        yield answer or exact()

    def _episode(
        self, process: Outcomes, start: Any, horizon: int | None, seed: int | None
    ) -> Ints:
        """The outcomes of one episode, in order."""
        first = start_vector(start, self._index)
        limit = min(self._limit(process, first, horizon), LONGEST_EPISODE + 1)
        played = self._play(process, first, limit, seed, np.zeros(1))
        happened = np.concatenate([batch for batch, _ in played])
        if len(happened) > LONGEST_EPISODE:
            raise ModelError(
                f"This episode is longer than the limit of {LONGEST_EPISODE:,} steps. "
                "Cut it short with `horizon=`."
            )
        return happened

    def _episode_table(self, outcomes: Outcomes, happened: Ints) -> pd.DataFrame:
        columns = {
            "state": self._index[outcomes.pair_of(happened) // outcomes.shape[1]].to_flat_index(),
            "reward": outcomes.reward[happened],
            "next state": self._index[outcomes.target[happened]].to_flat_index(),
        }
        return pd.DataFrame(columns).rename_axis("t")

    def _returns(
        self, process: Outcomes, count: int, start: Any, horizon: int | None, seed: int | None
    ) -> Floats:
        count, first = whole_number(count, "episodes"), start_vector(start, self._index)
        require_room(count, 1, "Sample in several batches, with different seeds.")
        if horizon is None and self.gamma < 1:
            horizon = math.ceil(math.log(_NEGLIGIBLE, max(self.gamma, 1e-300)))
        returns, limit = np.zeros(count), self._limit(process, first, horizon)
        with progress("Sampling", "episodes", count) as report:
            for _, finished in self._play(process, first, limit, seed, returns):
                report(finished)
        return returns

    def _limit(self, process: Outcomes, first: Floats, horizon: int | None) -> int:
        """The most steps in an episode. With no horizon, episodes must be sure to end."""
        if horizon is not None:
            return min(whole_number(horizon, "horizon"), 2**62)
        problem = Problem.of(process, self.gamma)
        if (endless := loops.trapped(problem) & reachable(problem.moves, first > 0)).any():
            raise ModelError(
                f"An episode that reaches {listing(self._index[endless])} never ends. "
                "Say where to cut it, with an argument such as `horizon=100`."
            )
        return 2**62

    def _play(
        self, process: Outcomes, first: Floats, limit: int, seed: int | None, returns: Floats
    ) -> Iterator[tuple[Ints, int]]:
        # Starts have a stream of their own, so that more episodes begin with the same ones.
        rng = generator(seed)
        starts = draw_states(first, len(returns), rng.spawn(1)[0])
        return episodes.play(process, starts, limit, self.gamma, rng, returns)
