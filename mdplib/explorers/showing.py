"""How the explorers of rewards and decisions show a model, whatever its kind and size."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..draw.amounts import writer
from ..draw.palette import ACCENT
from ..draw.picture import Picture, caption
from ..draw.processes import draw_values
from ..errors import ModelError
from ..models.maps import Mapped
from ..models.mdp import MDP
from ..numerics.arrays import Floats


def show(
    mdp: MDP, values: Floats | None, pi: Floats | None, focus: int | None = None, **options: Any
) -> Picture:
    """Values and a policy in about half the page's width. `options` are for a grid's picture."""
    if isinstance(mdp, Mapped):
        outlined = [] if focus is None else [mdp._cell(mdp._index[focus])]
        if mdp._index.nlevels == 1:  # a click would name a cell, and these states are numbers
            options.pop("clickable", None)
        return mdp._draw(values, pi, outlined=outlined, **{"side": 372, **options})
    return draw_values(
        values, mdp._index, mdp._names.actions, None if pi is None else pi * mdp._outcomes.available
    )


def first_state(mdp: MDP) -> int:
    """The likeliest start, or else the first state in which there is something to do."""
    return int(np.argmax(~mdp._outcomes.terminal if mdp._start is None else mdp._start))


def number(value: float) -> str:
    return writer([value], trim=True)(value)


def unless_at_fault(draw: Callable[[], Picture], width: float) -> Picture:
    """The picture or, if the settings leave the model with no values, the reason in its place."""
    try:
        return draw()
    except ModelError as error:
        return reason(error, width)


def reason(error: ModelError, width: float) -> Picture:
    """What is wrong, without the advice on arguments, which an explorer has no place for."""
    return caption(str(error).split(" Use a γ")[0], width, fill=ACCENT)
