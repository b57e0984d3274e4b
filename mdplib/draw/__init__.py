"""Labelled numbers in, pictures out. Lessons and explorers draw with the same functions."""

from .charts import bars, histogram, lines, timeline
from .diagram import sketch
from .heat import heat_map
from .picture import Picture, above, beside
from .plots import payments, scatter, shaded_table

__all__ = [
    "Picture",
    "above",
    "bars",
    "beside",
    "heat_map",
    "histogram",
    "lines",
    "payments",
    "scatter",
    "shaded_table",
    "sketch",
    "timeline",
]
