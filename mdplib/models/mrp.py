"""A Markov reward process: a chain that pays."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from ..draw.backup import draw_backup
from ..draw.picture import Picture
from ..draw.processes import draw_mrp
from ..numerics.arrays import Floats, Sparse, sources
from ..numerics.iteration import Estimate
from ..numerics.outcomes import Outcomes
from .chain import MarkovChain
from .checks import positive, whole_number
from .names import as_index, listing, position
from .process import Process
from .rewards import by_transition, discount


class MRP(Process):
    """A chain, its rewards and a discount factor γ.

    `rewards` is by state, paid on leaving it: a list, or a dict or Series by name. Or it is by
    transition: a square table, or a dict of dicts. What a dict leaves out pays 0. An absorbing
    state that pays 0 is terminal.

    >>> job = MarkovChain({"hired": {"hired": 0.5, "fired": 0.5}, "fired": {"fired": 1}})
    >>> MRP(job, {"hired": 3}, gamma=1).values().to_dict()
    {'hired': 6.0, 'fired': 0.0}
    """

    chain: MarkovChain

    def __init__(self, chain: Any, rewards: Any, gamma: float) -> None:
        chain = chain if isinstance(chain, MarkovChain) else MarkovChain(chain)
        P, index = chain._P, chain._index
        paid, origin = by_transition(rewards, P, index), sources(P)
        live = np.bincount(origin, (origin != P.indices) | (paid != 0)) > 0
        kept = live[origin]
        starts, target = np.append(0, np.cumsum(np.diff(P.indptr) * live)), P.indices[kept]
        outcomes = Outcomes(
            (len(index), 1), starts, target, P.data[kept], paid[kept], ~live[target]
        )
        vars(self).update(chain=chain, gamma=discount(gamma), _index=index, _outcomes=outcomes)

    @classmethod
    def _of(cls, outcomes: Outcomes, index: pd.Index, gamma: float) -> Self:
        """A chain can end only in a state, so one is added for any ending that has none."""
        if (homeless := outcomes.ends & ~outcomes.terminal[outcomes.target]).any():
            end = "end"
            while end in index.to_flat_index():
                end += "'"
            outcomes = replace(
                outcomes,
                shape=(len(index) + 1, 1),
                starts=np.append(outcomes.starts, outcomes.starts[-1]),
                target=np.where(homeless, len(index), outcomes.target),
            )
            index = as_index([*index, end])
        P: Sparse = outcomes.matrix() + sparse.diags_array(outcomes.terminal.astype(float))
        mrp, chain = cls.__new__(cls), MarkovChain(P, index)
        vars(mrp).update(chain=chain, gamma=gamma, _index=index, _outcomes=outcomes)
        return mrp

    @property
    def rewards(self) -> pd.Series:
        """The expected reward on leaving each state.

        >>> from mdplib import worlds
        >>> worlds.ice_cream_stall().rewards.tolist()
        [2.0, 0.0, -1.0]
        """
        return self._by_state(self._problem.reward[:, 0])

    def values(self, horizon: int | None = None) -> pd.Series:
        """The expected return from each state: over `horizon` steps, or else without limit.

        >>> coin_a_year = MRP(MarkovChain([[1]]), [1], gamma=0.5)
        >>> coin_a_year.values().tolist(), coin_a_year.values(horizon=2).tolist()
        ([2.0], [1.5])
        """
        horizon = None if horizon is None else whole_number(horizon, "horizon")
        return self._by_state(self._exact(self._outcomes, horizon))

    def backup(self, values: Any) -> pd.Series:
        """The Bellman operator: one sweep, R + γPv, from any guess at the values.

        >>> coin_a_year = MRP(MarkovChain([[1]]), [1], gamma=0.5)
        >>> coin_a_year.backup([10]).tolist()
        [6.0]
        """
        return self._by_state(self._problem.q(self._values(values))[:, 0])

    def iterate(self, values: Any = 0, tolerance: float = 1e-6) -> Iterator[pd.Series]:
        """`values`, and then each sweep from them. The last is right to within `tolerance`.

        >>> coin_a_year = MRP(MarkovChain([[1]]), [1], gamma=0.5)
        >>> [float(v[0]) for v in coin_a_year.iterate()][:4]
        [0.0, 1.0, 1.5, 1.75]
        """

        def exact() -> Estimate:
            return Estimate(self._exact(self._outcomes, None), np.zeros(len(self), int), 0.0)

        steps = self._sweeps(self._values(values), 1, positive(tolerance), exact)
        return (self._by_state(step.values) for step in steps)

    def episode(
        self, start: Any, horizon: int | None = None, seed: int | None = None
    ) -> pd.DataFrame:
        """One episode, with a row for each step: `state`, `reward` and `next state`.

        >>> coin_a_year = MRP(MarkovChain([[1]]), [1], gamma=0.5)
        >>> coin_a_year.episode(0, horizon=3)["reward"].tolist()
        [1.0, 1.0, 1.0]
        """
        happened = self._episode(self._outcomes, start, horizon, seed)
        return self._episode_table(self._outcomes, happened)

    def sample_returns(
        self, episodes: int, start: Any, horizon: int | None = None, seed: int | None = None
    ) -> Floats:
        """The discounted return of each of many episodes.

        >>> coin_a_year = MRP(MarkovChain([[1]]), [1], gamma=0.5)
        >>> coin_a_year.sample_returns(2, start=0, horizon=3).tolist()
        [1.75, 1.75]
        """
        return self._returns(self._outcomes, episodes, start, horizon, seed)

    def draw(self, values: Any = None) -> Picture:
        """The diagram with its rewards, or with `values` written in the states.

        >>> from mdplib import worlds
        >>> "sunny" in worlds.ice_cream_stall().draw().to_svg()
        True
        """
        shown = None if values is None else self._values(values)
        return draw_mrp(self._outcomes, self._index, self.gamma, shown)

    def draw_backup(self, state: Hashable, values: Any = None) -> Picture:
        """One state's backup, as a tree and as an equation: from `values`, or the true ones.

        >>> from mdplib import worlds
        >>> "rainy" in worlds.ice_cream_stall().draw_backup("sunny").to_svg()
        True
        """
        guess = self._values(self.values() if values is None else values)
        root = position(self._index, state)
        return draw_backup(self._outcomes, self._index, None, self.gamma, root, guess)

    def __repr__(self) -> str:
        return f"<MRP with γ = {self.gamma:g} on {listing(self._index)}>"
