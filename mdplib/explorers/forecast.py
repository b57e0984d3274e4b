"""Lesson 04's explorer: slide n, and see Pⁿ and the distribution over time."""

from typing import Any

from ..draw.charts import bars, lines
from ..draw.heat import heat_map
from ..draw.picture import Picture, above, beside
from ..models.chain import MarkovChain
from .base import Explorer
from .controls import StartMenu, slider

LAST_STEP = 60


class ForecastExplorer(Explorer):
    def __init__(self, chain: MarkovChain, start: Any = None) -> None:
        self._chain = chain
        self._start = StartMenu("Start in", chain, start)
        self.start, self.steps = self._start.menu, slider("Steps, n", 1, 0, LAST_STEP, 420)
        super().__init__([self.steps, self.start])

    def draw(self) -> Picture:
        n, mu = self.steps.value, self._start.vector
        rows = [(int(mu.argmax()), j) for j in range(len(mu))] if mu.max() == 1 else []
        matrix = heat_map(self._chain.power(n), f"P to the power {n}", digits=3, outlined=rows)
        future = self._chain.forecast(mu, 20 if n <= 20 else LAST_STEP)
        curves = lines(
            future, "The distribution over time", y_range=(0, 1), cursor=n, size=(400, 220)
        )
        return beside(matrix, above(curves, bars(future.loc[n], f"At step {n}", 340, top=1), gap=4))
