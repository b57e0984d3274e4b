"""The library of the mdplib course: Markov chains that check, solve and draw themselves."""

from .errors import AccuracyError, ModelError, RoundingNotice
from .explorers import explore
from .models.chain import MarkovChain
from .models.sequences import history_counts, order_test
from .tasks import open_sheet

__all__ = [
    "AccuracyError",
    "MarkovChain",
    "ModelError",
    "RoundingNotice",
    "explore",
    "history_counts",
    "open_sheet",
    "order_test",
]
