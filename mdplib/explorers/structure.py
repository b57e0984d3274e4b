"""Lesson 05's explorer: switch arrows on and off, and see classes and periods change."""

import ipywidgets
import numpy as np
import pandas as pd

from ..draw import svg
from ..draw.chains import seats
from ..draw.diagram import Arrow, Node, diagram
from ..draw.heat import heat_map
from ..draw.layout import MOST_IN_A_RING
from ..draw.palette import MUTED, colour_of
from ..draw.picture import Picture, above, beside, caption
from ..models.chain import MarkovChain
from ..models.names import as_index
from .base import Explorer
from .controls import button, menu

_MOST_CLASSES = 8
_PANEL = 320


class StructureExplorer(Explorer):
    def __init__(self, chain: MarkovChain) -> None:
        self._original, self._states = chain.to_numpy(), as_index(chain.states)
        self._on, self._seats = self._original > 0, seats(chain.to_sparse())
        self.origin = menu("Arrow from", chain.states)
        self.target = menu("to", chain.states, int(self._original[0].argmax()))
        self.switch, self.reset = button("Switch on or off"), button("Undo all switches")
        super().__init__([self.origin, self.target, self.switch, self.reset])

    @property
    def chain(self) -> MarkovChain:
        """The chain as it is now. A state with every arrow switched off stays where it is."""
        was_on = self._original > 0
        # A new arrow is as likely as its row's arrows were on average.
        weights = np.where(was_on, self._original, 1 / was_on.sum(axis=1, keepdims=True)) * self._on
        stuck = np.flatnonzero(~self._on.any(axis=1))
        weights[stuck, stuck] = 1
        return MarkovChain(weights / weights.sum(axis=1, keepdims=True), self._states)

    def moved(self, control: ipywidgets.Widget) -> None:
        if control is self.switch:
            self._on[self.origin.value, self.target.value] ^= True
        elif control is self.reset:
            self._on = self._original > 0

    def picked(self, *positions: int) -> None:
        self.origin.value, self.target.value = positions
        self.moved(self.switch)

    def draw(self) -> Picture:
        chain, chosen = self.chain, (self.origin.value, self.target.value)
        classes, table = chain.classes(), chain.to_frame()
        matrix = heat_map(table, outlined=[chosen], clickable=True)
        verdict = above(caption(_verdict(classes), _PANEL, bold=True), _class_list(classes), gap=6)
        if len(chain) > MOST_IN_A_RING:
            return beside(matrix, verdict)
        nodes = {
            state: Node(svg.short(state), colour_of(number), dashed=not found.recurrent)
            for number, found in classes.iterrows()
            for state in found.states
        }
        present = table.to_numpy() > 0
        arrows = [
            Arrow(i, j, highlighted=(i, j) == chosen, ghost=not present[i, j])
            for i, j in np.argwhere(present | (self._original > 0)).tolist()
        ]
        drawing = diagram(
            [nodes[state] for state in chain.states], arrows, self._seats, clickable=True
        )
        # The list goes last, so that the cells stay under the mouse as it grows.
        return beside(drawing, above(matrix, verdict))


def _verdict(classes: pd.DataFrame) -> str:
    if len(classes) > 1:
        return f"Reducible: {len(classes):,} classes, {classes.recurrent.sum():,} recurrent"
    period = classes.period[0]
    return "Irreducible and aperiodic" if period == 1 else f"Irreducible, with period {period}"


def _class_list(classes: pd.DataFrame) -> Picture:
    rows = []
    for number, found in classes.head(_MOST_CLASSES).iterrows():
        names = ", ".join(map(svg.short, found.states[:8])) + ", …" * (len(found.states) > 8)
        kind = "recurrent" if found.recurrent else "transient"
        period = "no way back" if pd.isna(found.period) else f"period\u00a0{found.period}"
        paint = {"fill_opacity": 0.3, "stroke": colour_of(number), "stroke_width": 2}
        dash = None if found.recurrent else "3 2"
        swatch = svg.dot(7, 9.5, 6, colour_of(number), stroke_dasharray=dash, **paint)
        words = caption(f"{names}: {kind}, {period}", _PANEL - 22)
        rows.append(beside(Picture(14, 19, swatch, ""), words, gap=8))
    if len(classes) > _MOST_CLASSES:
        rows.append(caption(f"and {len(classes) - _MOST_CLASSES:,} more", _PANEL, fill=MUTED))
    return above(*rows, gap=1)
