"""The models and data that recur through the course."""

from .bandits import bandit
from .chains import cola, daily_life, student, tv_ratings, weather, wet_weather
from .chase import maze_chase
from .decisions import car_rental, forest, gambler, student_mdp
from .grids import four_by_three, trap_grid, two_corners
from .projects import ad_fatigue, call_centre, portfolio
from .rewards import ice_cream_stall, student_mrp
from .seattle import seattle_rain
from .shop import inventory

__all__ = [
    "ad_fatigue",
    "bandit",
    "call_centre",
    "car_rental",
    "cola",
    "daily_life",
    "forest",
    "four_by_three",
    "gambler",
    "ice_cream_stall",
    "inventory",
    "maze_chase",
    "portfolio",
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
