"""The chances of random counts, such as customers in a day."""

import numpy as np
from scipy import special

from ..numerics.arrays import Floats


def poisson(mean: float, most: int) -> Floats:
    """The chances of 0, 1, … `most` independent arrivals. The last stands for that many or more."""
    counts = np.arange(most)
    chances = np.exp(special.xlogy(counts, mean) - mean - special.gammaln(counts + 1))
    return np.append(chances, special.pdtrc(most - 1, mean) if most else 1)
