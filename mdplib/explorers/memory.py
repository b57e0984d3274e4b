"""Lesson 03's explorer: does a longer history change the odds of the next step?"""

from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from ..draw.estimates import estimates
from ..draw.palette import MUTED
from ..draw.picture import Picture, above, beside, caption
from ..draw.svg import short
from ..models.chain import MarkovChain
from ..models.checks import whole_number
from ..models.sequences import Observed, observe
from ..numerics import counting
from ..numerics.arrays import Floats, Ints
from .base import WIDTH, Explorer
from .controls import button, menu, slider

_MOST_ROWS = 16
_LONGEST = 4
_SIMULATED_STEPS = 1_500


class MemoryExplorer(Explorer):
    def __init__(self, chain: MarkovChain, data: Any = None, seed: int = 0) -> None:
        self._chain, self._seed = chain, whole_number(seed, "seed")
        self._real = None if data is None else observe(data, chain.states)
        if self._real is not None:
            self._real.runs(2)  # refuses data with no transition in it
        self._simulated = self._simulate()
        longest = min(_LONGEST, self._simulated.lengths.max() - 1)
        self.length = slider("Steps of history", 1, 0, longest, 300)
        self.outcome = menu("Chance that the next is", chain.states, len(chain) - 1)
        self.again = button("Simulate again")
        super().__init__([self.length, self.outcome, self.again])

    def moved(self, control: ipywidgets.Widget) -> None:
        if control is self.again:
            self._seed += 1
            self._simulated = self._simulate()

    def draw(self) -> Picture:
        sources = {"The data": self._real, "Simulated from the chain": self._simulated}
        runs = {
            title: observed.runs(self.length.value + 1)
            for title, observed in sources.items()
            if observed is not None
        }
        histories, total = _commonest(next(iter(runs.values()))[:, :-1])
        panels = [
            estimates(self._odds(found, histories), 310, title, names=number == 0)
            for number, (title, found) in enumerate(runs.items())
        ]
        key = "Each row is a history, oldest first. Dot: the share of cases in which "
        key += f"{short(self._chain.states[self.outcome.value])} came next. Bar: its 95% interval."
        key += " Dashes: what the chain says, from the last state alone." * bool(self.length.value)
        key += f" These are the commonest {_MOST_ROWS} of {total:,}." * (total > _MOST_ROWS)
        return above(beside(*panels), caption(key, WIDTH, fill=MUTED))

    def _simulate(self) -> Observed:
        """As many sequences as the data has, as long as its own, from the same starts."""
        if self._real is None:
            lengths, starts = np.array([_SIMULATED_STEPS]), np.array([0])
        else:
            lengths = self._real.lengths[self._real.lengths > 0]
            starts = self._real.codes[np.cumsum(lengths) - lengths]
        states, rng = self._chain.states, np.random.default_rng(self._seed)
        batches = pd.Series(zip(starts, lengths, strict=True)).value_counts(sort=False)
        paths = [
            self._chain.simulate_many(count, length - 1, states[start], int(rng.random() * 2**32))
            for (start, length), count in batches.items()
        ]
        lengths = np.concatenate([np.full(*batch.shape) for batch in paths])
        return Observed(np.concatenate(paths, axis=None), lengths, pd.RangeIndex(len(states)))

    def _odds(self, runs: Ints, histories: Ints) -> pd.DataFrame:
        states, outcome = self._chain.states, self.outcome.value
        following = [runs[(runs[:, :-1] == history).all(axis=1), -1] for history in histories]
        count = np.array([len(after) for after in following])
        hits: Floats = np.array([np.sum(after == outcome) for after in following], float)
        low, high = counting.wilson_interval(hits, count)
        column = self._chain.to_sparse()[:, [outcome]].toarray().ravel()
        level = column[histories[:, -1]] if self.length.value else np.nan
        names = [" → ".join(short(states[s]) for s in history) or "any" for history in histories]
        share = hits / np.maximum(count, 1)
        columns = {"estimate": share, "low": low, "high": high, "count": count, "level": level}
        return pd.DataFrame(columns, names)


def _commonest(histories: Ints) -> tuple[Ints, int]:
    """The histories to show, grouped by their last state, and how many there are in all."""
    rank = counting.rank_rows(histories[:, ::-1])
    _, example, counts = np.unique(rank, return_index=True, return_counts=True)
    shown = np.sort(np.argsort(-counts, kind="stable")[:_MOST_ROWS])
    return histories[example[shown]], len(counts)
