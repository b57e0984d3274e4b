"""The widgets. `explore` opens them, and loads ipywidgets only then."""

from importlib import import_module
from typing import Any

from ..errors import ModelError
from ..models.chain import MarkovChain
from ..models.names import listing

MOST_STATES = 2_000
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_VIEWS = {
    "walk": ("walk", "WalkExplorer"),
    "editor": ("editor", "Editor"),
    "memory": ("memory", "MemoryExplorer"),
    "forecast": ("forecast", "ForecastExplorer"),
    "structure": ("structure", "StructureExplorer"),
    "long run": ("long_run", "LongRunExplorer"),
}


def explore(model: MarkovChain, view: str = "editor", **options: Any) -> Any:
    """An explorer of a chain, to be shown as the last line of a cell.

    view         options       what it does
    "editor"     start         edit any probability; `.chain` is the edited chain
    "walk"       start, seed   a token walks the diagram while visits are counted
    "memory"     data, seed    what follows each history, in your data and in simulated data
    "forecast"   start         Pⁿ, and the distribution over time
    "structure"                switch arrows on and off; `.chain` is the result
    "long run"   start         paths from many starts, beside the eigenvalues

    >>> from mdplib import worlds
    >>> explore(worlds.weather()).chain.states
    ['sunny', 'cloudy', 'rainy']
    """
    if not isinstance(model, MarkovChain):
        raise ModelError(
            f"`explore` takes a chain, not a {type(model).__name__}. Try explore(MarkovChain(P))."
        )
    if not isinstance(view, str) or view not in _VIEWS:
        raise ModelError(f"There is no view {view!r}. The views are {listing(list(_VIEWS))}.")
    if len(model) > MOST_STATES:
        raise ModelError(
            f"Explorers take up to {MOST_STATES:,} states, and this chain has {len(model):,}. "
            "It can still draw itself, and answer `distribution`, `classes` and `stationary`."
        )
    module, name = _VIEWS[view]
    return getattr(import_module(f".{module}", __name__), name)(model, **options)
