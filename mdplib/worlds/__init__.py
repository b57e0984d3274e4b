"""The models and data that recur through the course."""

from .chains import cola, daily_life, student, tv_ratings, weather, wet_weather
from .decisions import car_rental, forest, gambler, student_mdp
from .grids import four_by_three, trap_grid, two_corners
from .rewards import ice_cream_stall, student_mrp
from .seattle import seattle_rain

__all__ = [
    "car_rental",
    "cola",
    "daily_life",
    "forest",
    "four_by_three",
    "gambler",
    "ice_cream_stall",
    "seattle_rain",
    "student",
    "student_mdp",
    "student_mrp",
    "trap_grid",
    "tv_ratings",
    "two_corners",
    "weather",
    "wet_weather",
]
