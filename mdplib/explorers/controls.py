"""The controls that several explorers use. All work from the keyboard."""

from collections.abc import Iterable
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from ..draw.svg import short
from ..models.chain import MarkovChain
from ..numerics.arrays import Floats


def button(label: str) -> ipywidgets.Button:
    return ipywidgets.Button(description=label, layout={"width": "auto"})


def slider(label: str, value: int, low: int, high: int, width: int = 320) -> ipywidgets.IntSlider:
    return ipywidgets.IntSlider(value, low, high, description=label, layout={"width": f"{width}px"})


def menu(label: str, names: Iterable[object], value: int = 0) -> ipywidgets.Dropdown:
    """A menu whose value is the position of the name chosen."""
    shown = pd.Series([short(name) for name in names])
    # The browser tells the choices apart by their text, so 1 and "1" must not look alike.
    shown = shown.mask(shown.duplicated(keep=False), shown + " #" + shown.index.astype(str))
    options = [(name, position) for position, name in enumerate(shown)]
    layout = {"width": "auto"}
    return ipywidgets.Dropdown(options=options, value=value, description=label, layout=layout)


class StartMenu:
    """A choice of start: any one state, all of them evenly, or the mix that the caller gave."""

    def __init__(self, label: str, chain: MarkovChain, start: Any) -> None:
        self._size = len(chain)
        self._mixes = {"an even mix": np.full(self._size, 1 / self._size)}
        given = chain.distribution(chain.states[0] if start is None else start, 0).to_numpy()
        value = int(given.argmax())
        if given.max() < 1:
            self._mixes["your mix"], value = given, self._size + 1
        self.menu = menu(label, [*chain.states, *self._mixes], value)

    @property
    def vector(self) -> Floats:
        if self.menu.value < self._size:
            return np.eye(1, self._size, self.menu.value)[0]
        return list(self._mixes.values())[self.menu.value - self._size]
