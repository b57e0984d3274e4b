"""The widgets. `explore` opens them, and loads ipywidgets only then."""

from importlib import import_module
from typing import Any

from ..errors import ModelError
from ..models.base import Model
from ..models.chain import MarkovChain
from ..models.grid import GridWorld
from ..models.mdp import MDP
from ..models.mrp import MRP
from ..models.names import listing
from ..worlds.bandits import Bandit
from ..worlds.chase import MazeChase
from ..worlds.shop import Inventory

MOST_STATES = 2_000
MOST_PAINTED_A_SIDE = 30
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# By name: the kinds of model that a view takes, its module and its class.
_VIEWS: dict[str, tuple[Any, str, str]] = {
    "editor": (MarkovChain, "editor", "Editor"),
    "walk": (MarkovChain, "walk", "WalkExplorer"),
    "memory": (MarkovChain, "memory", "MemoryExplorer"),
    "forecast": (MarkovChain, "forecast", "ForecastExplorer"),
    "structure": (MarkovChain, "structure", "StructureExplorer"),
    "long run": (MarkovChain, "long_run", "LongRunExplorer"),
    "paint": (GridWorld, "paint", "PaintExplorer"),
    "arms": (Bandit, "arms", "ArmsExplorer"),
    "shop": (Inventory, "shop", "ShopExplorer"),
    "chase": (MazeChase, "play", "ChaseExplorer"),
    "backup": (MRP | MDP, "backup", "BackupExplorer"),
    "returns": (MRP, "returns", "ReturnsExplorer"),
    "play": (MDP, "play", "PlayExplorer"),
    "policy": (MDP, "policy", "PolicyExplorer"),
    "evaluate": (MDP, "evaluate", "EvaluateExplorer"),
    "race": (MDP, "race", "RaceExplorer"),
    "learn": (MDP, "learn", "LearnExplorer"),
}


def explore(model: Model, view: str | None = None, **options: Any) -> Any:
    """An explorer of a model, to be shown as the last line of a cell.

    With no `view` it opens the first that fits:

    model     view         options       what it does
    chain     "editor"     start         edit any probability; `.chain` is the edited chain
              "walk"       start, seed   a token walks the diagram while visits are counted
              "memory"     data, seed    what follows each history, in real and simulated data
              "forecast"   start         Pⁿ, and the distribution over time
              "structure"                switch arrows on and off; `.chain` is the result
              "long run"   start         paths from many starts, beside the eigenvalues
    grid      "paint"      sweeps        paint the map, and step value iteration; see `.grid`
    bandit    "arms"       seed          pull the arms against the agents, and slide ε
    inventory "shop"                     costs and demand against the ordering rule; see `.shop`
    chase     "chase"      start, seed   play the maze chase, in the light or in the dark
    MRP, MDP  "backup"     state         one state's backup with its numbers, sweep by sweep
    MRP       "returns"    start, seed   slide γ over one episode, and the returns of many
    MDP       "play"       start, seed   take the actions yourself, or watch the optimal agent
              "policy"     policy        set π(a|s), and see the chain it induces; see `.policy`
              "evaluate"   policy        choose the actions, and see the values; see `.policy`
              "race"       policy        policy iteration against value iteration
              "learn"      seed          watch an agent's q fill in beside q*

    >>> from mdplib import worlds
    >>> explore(worlds.weather()).chain.states
    ['sunny', 'cloudy', 'rainy']
    """
    views = [name for name, (kind, *_) in _VIEWS.items() if isinstance(model, kind)]
    if not views:
        raise ModelError(
            f"`explore` takes a chain, an MRP or an MDP, not a {type(model).__name__}. "
            "For a matrix, try explore(MarkovChain(P))."
        )
    if isinstance(model, GridWorld) and _longest_side(model) > MOST_PAINTED_A_SIDE:
        views.remove("paint")
    view = views[0] if view is None else view
    if not isinstance(view, str) or view not in views:
        raise ModelError(f"This model has no view {view!r}. Its views are {listing(views)}.")
    if len(model) > MOST_STATES and view not in ("backup", "play", "chase"):
        raise ModelError(
            f"The view {view!r} takes up to {MOST_STATES:,} states, and this model has "
            f"{len(model):,}. It can still draw itself, and all its methods work."
        )
    _, module, name = _VIEWS[view]
    return getattr(import_module(f".{module}", __name__), name)(model, **options)


def _longest_side(grid: GridWorld) -> int:
    return max(len(grid.layout), len(grid.layout[0]))
