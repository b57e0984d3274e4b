"""The course's named reward processes."""

from ..models.mrp import MRP
from .chains import student, wet_weather


def ice_cream_stall(gamma: float = 0.9) -> MRP:
    """A stall in the wet town: a sunny day pays 2, a cloudy day 0 and a rainy day −1.

    >>> ice_cream_stall(gamma=0).values().tolist()
    [2.0, 0.0, -1.0]
    """
    return MRP(wet_weather(), [2, 0, -1], gamma)


def student_mrp(gamma: float = 0.9) -> MRP:
    """The student chain with David Silver's rewards.

    >>> float(student_mrp().values()["C1"].round(1))
    -5.0
    """
    return MRP(student(), [-2, -2, -2, -1, 10, 1, 0], gamma)
