"""Rewards and values, which unlike probabilities have a sign and no natural size."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import svg
from .palette import BLUE, GRID, LOSS, MUTED, PAPER
from .picture import Picture

_STRONGEST = 0.62  # text stays legible on it


def amount(value: float, digits: int = 3) -> str:
    return svg.number(float(value), digits).replace("-", "−")


def payment(value: float) -> str:
    """A reward, with its sign."""
    return "+" * bool(value > 0) + amount(value)


def writer(values: Any, figures: int = 4, trim: bool = False) -> Callable[[float], str]:
    """Writes values alike, with as many decimals as the largest of them has room for."""
    size = float(f"{np.abs(values)[np.isfinite(values)].max(initial=0):.10g}")
    if size >= 1e6 or 1e-11 < size < 1e-3:
        return lambda value: f"{value * (abs(value) > 1e-9 * size) + 0.0:.2g}".replace("-", "−")
    digits = max(0, figures - len(str(int(size))))

    def write(value: float) -> str:
        rounded = round(float(f"{value:.10g}"), digits) + 0.0
        return amount(rounded, digits) if trim else f"{rounded:,.{digits}f}".replace("-", "−")

    return write


class Shades:
    """Blue for gains and orange for losses, stronger with size. One sign uses the whole range."""

    def __init__(self, values: Any) -> None:
        finite = np.asarray(values, float)[np.isfinite(values)].round(10)
        self.low, self.high = map(float, (finite.min(), finite.max()) if finite.size else (0, 0))
        sizes = abs(self.low), abs(self.high)
        self._palest = min(sizes) if self.low * self.high > 0 and sizes[0] != sizes[1] else 0.0
        self._span = max(sizes) - self._palest or 1.0

    def paint(self, value: float) -> dict[str, Any]:
        if not np.isfinite(value):
            return {"fill": PAPER}
        strength = min(max((abs(value) - self._palest) / self._span, 0), 1)
        strength = 0.1 + 0.9 * strength if self._palest else strength
        return {"fill": BLUE if value > 0 else LOSS, "fill_opacity": float(_STRONGEST * strength)}

    def key(self, label: str = "value") -> Picture:
        low, high = map(writer([self.low, self.high], trim=True), (self.low, self.high))
        left = svg.width_of(f"{label}  {low}", 12) + 6
        marks = svg.text(left - 6, 7, f"{label}  {low}", "end", MUTED, 12)
        for n, value in enumerate(np.linspace(self.low, self.high, 12)):
            marks += svg.rect(left + 8 * n, 2, 8, 10, **self.paint(value))
        marks += svg.rect(left, 2, 96, 10, "none", stroke=GRID)
        marks += svg.text(left + 102, 7, high, "start", MUTED, 12)
        return Picture(left + 102 + svg.width_of(high, 12), 14, marks, "")
