"""Four years of real weather."""

from pathlib import Path

import numpy as np
import pandas as pd


def seattle_rain() -> pd.DataFrame:
    """Seattle by date, 2012 to 2015: `precipitation` in mm, and `state`, "wet" if that is above 0.

    Recorded by NOAA, and in the US public domain.

    >>> len(seattle_rain())  # four years, one of them a leap year
    1461
    """
    path = Path(__file__).parent / "data" / "seattle_precipitation.csv"
    days = pd.read_csv(path, index_col="date", parse_dates=True)
    return days.assign(state=np.where(days["precipitation"] > 0, "wet", "dry"))
