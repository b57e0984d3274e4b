"""Lesson 08's explorer: one state's backup, written out with its numbers, sweep by sweep."""

from collections.abc import Hashable
from functools import lru_cache

import ipywidgets
import numpy as np
import pandas as pd

from ..draw.charts import MOST_LINES, lines
from ..draw.picture import Picture, above, beside, caption
from ..draw.processes import draw_values
from ..draw.svg import short
from ..models.grid import GridWorld
from ..models.mdp import MDP
from ..models.mrp import MRP
from ..models.names import position
from ..numerics.arrays import Floats
from ..numerics.bellman import best
from .base import WIDTH, Explorer
from .controls import button, gamma_slider, slider, state_menu
from .showing import number, show, unless_at_fault

LAST_SWEEP = 100


class BackupExplorer(Explorer):
    def __init__(self, model: MRP | MDP, state: Hashable = None) -> None:
        self._model = model
        first = (
            (~model._outcomes.terminal).argmax() if state is None else position(model._index, state)
        )
        self.state, self.gamma = state_menu(model._index, int(first)), gamma_slider(model.gamma)
        self.sweep, self.next = slider("Sweep", 2, 1, LAST_SWEEP, 380), button("Next sweep")
        self._sweeps = lru_cache(maxsize=1)(lambda gamma: _Sweeps(model.with_gamma(gamma)))
        super().__init__([self.sweep, self.next], [self.state, self.gamma])

    def moved(self, control: ipywidgets.Widget) -> None:
        if control is self.next:
            self.sweep.value += 1

    def picked(self, *positions: int) -> None:
        if positions in self._model._index:
            self.state.value = position(self._model._index, positions)

    def draw(self) -> Picture:
        sweeps, k, state = self._sweeps(self.gamma.value), self.sweep.value, self.state.value
        model, name = sweeps.model, self._model._index[state]
        tree = model.draw_backup(name, sweeps.after(k - 1)).titled(f"Sweep {k} at {short(name)}")
        now = sweeps.after(k)
        if isinstance(model, GridWorld):
            values = show(model, now, None, state, clickable="cells", side=300)
        else:
            values = draw_values(now, model._index, width=300)
        panels = [values.titled(f"After sweep {k}")]
        if len(model) <= MOST_LINES:
            history = [sweeps.after(n) for n in range((20 if k <= 20 else LAST_SWEEP) + 1)]
            table = pd.DataFrame(history, columns=map(short, model._index)).rename_axis("sweep")
            panels.append(lines(table, "Sweep by sweep", cursor=k, size=(410, 210)))
        return above(
            tree, beside(*panels), unless_at_fault(lambda: sweeps.verdict(k, state), WIDTH)
        )


class _Sweeps:
    """The sweeps from 0, kept as far as there is room."""

    def __init__(self, model: MRP | MDP) -> None:
        self.model, self._kept = model, {0: np.zeros(len(model))}
        self._exact: Floats | None = None

    def after(self, sweep: int) -> Floats:
        done = max(kept for kept in self._kept if kept <= sweep)
        values = self._kept[done]
        for _ in range(sweep - done):
            values = best(self.model._problem.q(values))
        if len(self._kept) * len(values) > 10_000_000:
            self._kept = {0: self._kept[0]}
        self._kept[sweep] = values
        return values

    def verdict(self, sweep: int, state: int) -> Picture:
        if self._exact is None:
            model = self.model
            self._exact = (
                model.values() if isinstance(model, MRP) else model.solve().values
            ).to_numpy()
        error = np.abs(self.after(sweep) - self._exact).max()
        truth = (
            f"The true value of {short(self.model._index[state])} is {number(self._exact[state])}."
        )
        return caption(f"{truth} The largest error in any state is now {number(error)}.", WIDTH)
