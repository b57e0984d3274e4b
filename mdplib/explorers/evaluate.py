"""Lesson 10's explorer: choose the actions, and see the values answer."""

from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from ..draw.charts import bars
from ..draw.palette import MUTED
from ..draw.picture import Picture, above, beside, caption
from ..draw.svg import short
from ..errors import ModelError
from ..models.mdp import MDP
from ..numerics.arrays import Floats
from .base import Explorer
from .controls import ActionMenus, button, gamma_slider
from .showing import first_state, number, reason, show

_PANEL = 310


class EvaluateExplorer(Explorer):
    def __init__(self, mdp: MDP, policy: Any = None) -> None:
        self._mdp, self._uniform = mdp, mdp.uniform_policy().to_numpy()
        self._original = mdp._pi(self._uniform if policy is None else policy)
        self._pi, self._before = self._original.copy(), self._original
        self._menus = ActionMenus(mdp, first="at random")
        self.state, self.action = self._menus.state, self._menus.action
        self.gamma, self.reset = gamma_slider(mdp.gamma), button("Start again")
        self._show_choice()
        super().__init__([self.state, self.action, self.gamma, self.reset])

    @property
    def policy(self) -> pd.DataFrame:
        """The policy as it is now."""
        return self._mdp._by_pair(self._pi)

    def moved(self, control: ipywidgets.Widget) -> None:
        self._before = self._pi.copy()
        if control is self.action:
            self._choose(self._menus.options[self.action.value - 1] if self.action.value else None)
        elif control is self.reset:
            self._pi = self._original.copy()
        elif control is self.state:
            self._menus.list_actions()
        self._show_choice()

    def picked(self, *positions: int) -> None:
        *cell, action = positions
        state = self._mdp._index.get_loc(tuple(cell))
        self._before = self._pi.copy()
        self._menus.select(state, action)
        self._choose(None if self._pi[state, action] == 1 else action)
        self._show_choice()

    def draw(self) -> Picture:
        try:
            return self._with_values()
        except ModelError as error:  # the arrows must still be there to be mended
            arrows = show(self._mdp, None, self._pi, self._menus.here, clickable="moves")
            return beside(arrows, reason(error, _PANEL))

    def _with_values(self) -> Picture:
        mdp, state = self._mdp.with_gamma(self.gamma.value), self._menus.here
        found, start = mdp.evaluate(self._pi), first_state(mdp)
        q = pd.Series(found._q[state].round(10), mdp._names.actions).iloc[self._menus.options]
        name = short(mdp._index[state])
        headline = (
            f"From {short(mdp._index[start])} this policy is worth {number(found._v[start])}."
        )
        panel = [caption(headline, _PANEL, bold=True), bars(q, f"q in {name}", _PANEL)]
        highest = ", ".join(map(short, q.index[q == q.max()][:4]))
        panel.append(caption(f"The highest q: {highest}", _PANEL))
        if (self._before != self._pi).any():
            panel.append(self._change(mdp, found._v))
        return beside(show(mdp, found._v, self._pi, state, clickable="moves"), above(*panel))

    def _change(self, mdp: MDP, values: Floats) -> Picture:
        try:
            change = (values - mdp.evaluate(self._before)._v) / (np.abs(values).max() or 1)
        except ModelError:
            return caption("The policy before this one had no values.", _PANEL, fill=MUTED)
        rose, fell = (change > 1e-10).sum(), (change < -1e-10).sum()
        return caption(f"That change raised {rose} of the values, and lowered {fell}.", _PANEL)

    def _choose(self, action: int | None) -> None:
        state = self._menus.here
        certain = np.arange(self._pi.shape[1]) == action
        self._pi[state] = self._uniform[state] if action is None else certain

    def _show_choice(self) -> None:
        row = self._pi[self._menus.here, self._menus.options]
        self.action.value = int(row.argmax()) + 1 if row.max() == 1 else 0
