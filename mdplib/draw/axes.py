"""Scales, ticks and grid lines for the charts."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from . import svg
from .palette import GRID, MUTED

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False
    whole: bool = False

    def __call__(self, value: float) -> float:
        low, high, value = self.low, self.high, min(max(value, self.low), self.high)
        if self.log:
            low, high, value = math.log(low), math.log(high), math.log(value)
        return self.start + (value - low) / ((high - low) or 1) * (self.end - self.start)

    def ticks(self, spacing: float) -> dict[float, str]:
        """Round values, at least `spacing` pixels apart, with their labels."""
        most = max(2.0, abs(self.end - self.start) / spacing)
        if self.log:
            low, high = math.log10(self.low), math.log10(self.high)
            return {10.0**n: _power_of_ten(round(n)) for n in _round_values(low, high, most, True)}
        values = _round_values(self.low, self.high, most, self.whole)
        return {value: svg.number(value, 6).replace("-", "−") for value in values}


def round_up(high: float) -> float:
    """A round number at or above `high`, to end an axis on."""
    step = _round_step(high / 5) if high > 0 else 1
    return max(1, math.ceil(high / step - 1e-9)) * step


def range_of(values: Any, log: bool = False) -> tuple[float, float]:
    """Round ends for an axis that holds the values and, unless it is logarithmic, 0."""
    values = values[np.isfinite(values)]
    if log:
        exponents = np.log10(values[values > 0])
        return 10 ** np.floor(exponents.min()), 10 ** np.ceil(exponents.max())
    low = -round_up(-values.min()) if values.min() < 0 else 0
    return low, round_up(values.max()) if values.max() > 0 or low == 0 else 0


def grid(x: Scale, y: Scale, x_label: str = "", y_label: str = "") -> str:
    """Horizontal grid lines, both axes' ticks, and their labels."""
    marks = ""
    for value, label in y.ticks(30).items():
        marks += svg.line([(x.start, y(value)), (x.end, y(value))], GRID)
        marks += svg.text(x.start - 6, y(value), label, "end", MUTED, 12)
    for value, label in x.ticks(48).items():
        marks += svg.line([(x(value), y.start), (x(value), y.start + 4)], MUTED)
        marks += svg.text(x(value), y.start + 14, label, fill=MUTED, size=12)
    marks += svg.line([(x.start, y.start), (x.end, y.start)], MUTED)
    marks += svg.text((x.start + x.end) / 2, y.start + 32, x_label, fill=MUTED, size=12)
    turned = f"translate(6 {(y.start + y.end) / 2:.0f}) rotate(-90)"
    return marks + svg.text(0, 0, y_label, fill=MUTED, size=12, transform=turned)


def spread_out(wanted: list[float], gap: float, lowest: float) -> list[float]:
    """Heights near those wanted, at least `gap` apart, and none below `lowest`."""
    order, placed = np.argsort(wanted), list(wanted)
    for upper, lower in pairwise(order):
        placed[lower] = max(placed[lower], placed[upper] + gap)
    for position in order[::-1]:
        placed[position] = lowest = min(placed[position], lowest)
        lowest -= gap
    return placed


def _round_step(at_least: float) -> float:
    unit = 10.0 ** math.floor(math.log10(at_least))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= at_least * 0.999)


def _round_values(low: float, high: float, most: float, whole: bool) -> list[float]:
    step = max(_round_step(((high - low) or 1) / most), whole)
    return [
        n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def _power_of_ten(exponent: int) -> str:
    if -3 <= exponent <= 4:
        return svg.number(10.0**exponent)
    return "10" + str(exponent).translate(_SUPERSCRIPT)
