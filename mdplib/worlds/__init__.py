"""The models and data that recur through the course."""

from .chains import cola, daily_life, student, tv_ratings, weather, wet_weather
from .seattle import seattle_rain

__all__ = ["cola", "daily_life", "seattle_rain", "student", "tv_ratings", "weather", "wet_weather"]
