"""The library of the mdplib course: models that check, solve and draw themselves."""

from .errors import AccuracyError, ModelError, RoundingNotice
from .explorers import explore
from .models.chain import MarkovChain
from .models.grid import gridworld
from .models.mdp import MDP
from .models.mrp import MRP
from .models.rewards import discounted_returns
from .models.sequences import history_counts, order_test
from .tasks import open_sheet

__all__ = [
    "MDP",
    "MRP",
    "AccuracyError",
    "MarkovChain",
    "ModelError",
    "RoundingNotice",
    "discounted_returns",
    "explore",
    "gridworld",
    "history_counts",
    "open_sheet",
    "order_test",
]
