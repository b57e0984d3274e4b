"""The course's named reward processes."""

from ..models.mrp import MRP
from .chains import student, wet_weather


def ice_cream_stall(gamma: float = 0.9) -> MRP:
    """A stall in the wet town: a sunny day pays 2, a cloudy day 0 and a rainy day −1."""
    return MRP(wet_weather(), [2, 0, -1], gamma)


def student_mrp(gamma: float = 0.9) -> MRP:
    """The student chain with David Silver's rewards."""
    return MRP(student(), [-2, -2, -2, -1, 10, 1, 0], gamma)
