"""Lesson 06's explorer: paths from many starts on the probability triangle, and eigenvalues."""

from itertools import product
from typing import Any

import ipywidgets
import numpy as np
from scipy import sparse

from ..draw.palette import MUTED
from ..draw.picture import Picture, above, beside, caption
from ..draw.planes import triangle, unit_circle
from ..draw.svg import probability, short
from ..errors import AccuracyError
from ..models.chain import MarkovChain
from ..numerics.arrays import Floats
from .base import WIDTH, Explorer
from .controls import StartMenu, slider

LAST_STEP = 60
_PANEL = 330


class LongRunExplorer(Explorer):
    def __init__(self, chain: MarkovChain, start: Any = None) -> None:
        self._P, size = chain.to_sparse(), len(chain)
        self._eigenvalues = chain.eigenvalues()
        self._corners = [short(state) for state in chain.states[:3]]
        if size > 3:
            self._corners[2] = f"the other {size - 2:,} states"
        # Which corner each state counts towards.
        self._grouping = np.eye(len(self._corners))[np.minimum(np.arange(size), 2)]
        self._stationary = self._stationary_points(chain)
        self._spots, coarse = self._lattice(10), self._lattice(5)
        self._edge_starts = self._spread(coarse[coarse.min(axis=1) == 0])
        self._start = StartMenu("Highlight the path from", chain, start)
        self._clicked: Floats | None = None
        self.start, self.steps = self._start.menu, slider("Steps, n", 5, 0, LAST_STEP)
        self.laziness = ipywidgets.FloatSlider(
            max=0.95, step=0.05, description="Chance of skipping a step", layout={"width": "380px"}
        )
        super().__init__([self.steps, self.laziness], [self.start])

    def moved(self, control: ipywidgets.Widget) -> None:
        if control is self.start:
            self._clicked = None

    def picked(self, *positions: int) -> None:
        self._clicked = self._spread(self._spots)[positions[0]]

    def draw(self) -> Picture:
        skip = self.laziness.value
        step = (skip * sparse.eye_array(self._P.shape[0]) + (1 - skip) * self._P).T
        first = self._start.vector if self._clicked is None else self._clicked
        now = np.vstack([first, self._edge_starts]).T
        history = [now.T @ self._grouping]
        for _ in range(self.steps.value):
            now = step @ now
            history.append(now.T @ self._grouping)
        paths = np.stack(history, axis=1)
        left = triangle(self._corners, paths, self._stationary, self._spots)
        values = skip + (1 - skip) * self._eigenvalues
        values = values[np.argsort(-np.abs(values).round(9), kind="stable")]
        where = ", ".join(
            f"{n}: {probability(p)}" for n, p in zip(self._corners, paths[0, -1], strict=True)
        )
        right = above(
            unit_circle(values).titled("Eigenvalues"),
            caption(_pace(values), _PANEL),
            caption(f"The highlighted path is now at ({where}).", _PANEL),
            gap=8,
        )
        key = "Each point is a distribution. Hollow dot: start. Dot: step n. Star: stationary."
        return above(beside(left, right, gap=40), caption(key, WIDTH, fill=MUTED), gap=6)

    def _stationary_points(self, chain: MarkovChain) -> Floats:
        try:
            return np.unique(chain.stationary_distributions().to_numpy() @ self._grouping, axis=0)
        except AccuracyError:
            return self._grouping[:0]

    def _lattice(self, parts: int) -> Floats:
        """All the distributions over the corners whose entries are multiples of 1 / parts."""
        shares = product(range(parts + 1), repeat=len(self._corners))
        return np.array([share for share in shares if sum(share) == parts]) / parts

    def _spread(self, points: Floats) -> Floats:
        """Distributions over the states: a corner's share is split evenly among its states."""
        return points @ (self._grouping / self._grouping.sum(axis=0)).T


def _pace(eigenvalues: Any) -> str:
    if len(eigenvalues) == 1:
        return "With one state there is nothing to settle."
    size = abs(eigenvalues[1])
    if abs(eigenvalues[1] - 1) < 1e-9:
        return "A second eigenvalue is 1, or as good as 1: where a path ends depends on its start."
    if size > 1 - 1e-9:
        return "The second eigenvalue (ringed) has size 1: most paths go round for ever."
    shown = probability(round(size, 6))
    return (
        f"The second eigenvalue (ringed) has size {shown}: in the end, each step leaves about "
        "that share of the gap to the star."
    )
