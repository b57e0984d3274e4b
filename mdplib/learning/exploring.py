"""The ε-greedy policy as a table, so that it can be evaluated exactly."""

from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..models.checks import number_between
from ..models.tables import real_numbers


def epsilon_greedy(q: Any, epsilon: float) -> Any:
    """Each action's probability, for one row of action values or a table of them.

    ε is spread over all the available actions, and the rest over the best. So 0 is the greedy
    policy, and 1 the random one. An action whose value is −inf or NaN is not available.

    >>> epsilon_greedy([3, 1, 3, 0], epsilon=0.2).round(2).tolist()
    [0.45, 0.05, 0.45, 0.05]
    """
    epsilon, values = number_between(epsilon, "epsilon", 0, 1), real_numbers(q)
    if values is None or values.ndim not in (1, 2) or not values.size:
        raise ModelError(
            "Give `q` as a list of action values, or a table with a row for each state."
        )
    available = values > -np.inf
    values = np.where(available, values, -np.inf)
    # Values that differ only by rounding are tied.
    best = available & np.isclose(values, values.max(axis=-1, keepdims=True), rtol=1e-12, atol=0)
    chances = sum(
        share * among / np.maximum(among.sum(axis=-1, keepdims=True), 1)
        for share, among in ((epsilon, available), (1 - epsilon, best))
    )
    if isinstance(q, pd.Series | pd.DataFrame):
        return type(q)(chances, *q.axes)
    return chances
