"""The picture of a chain: a diagram if that would be readable, and otherwise a heat map."""

import pandas as pd

from ..numerics.arrays import Sparse, sources
from . import svg
from .diagram import Arrow, Node, legible_diagram
from .heat import MOST_NUMBERED, block_map, heat_map
from .layout import seating
from .palette import MUTED, colour_of
from .picture import Picture, above, beside, caption

MOST_IN_A_DIAGRAM = 16
_MOST_LABELS = 18


def draw_chain(P: Sparse, states: pd.Index, note: str = "") -> Picture:
    picture = _readable_diagram(P, states)
    if picture is None and len(states) <= MOST_NUMBERED:
        picture = heat_map(pd.DataFrame(P.toarray(), states.rename("from"), states.rename("to")))
    if picture is None:
        ends = f"{svg.short(states[0])} to {svg.short(states[-1])}"
        summary = f"A Markov chain with {len(states):,} states, from {ends}, and {P.nnz:,} arrows."
        picture = beside(block_map(P), caption(summary, 260))
    return above(picture, caption(note, max(picture.width, 420), fill=MUTED)) if note else picture


def state_nodes(states: pd.Index) -> list[Node]:
    return [Node(svg.short(name), colour_of(position)) for position, name in enumerate(states)]


def seats(P: Sparse) -> tuple[int, ...]:
    return seating(P.shape[0], zip(sources(P), P.indices, strict=True))


def ring_seats(P: Sparse) -> tuple[int, ...] | None:
    """Seats round a ring, if the chain is small or dense enough to look best in one."""
    return seats(P) if P.shape[0] <= 3 or P.nnz > 0.6 * P.shape[0] ** 2 else None


def transition_arrows(P: Sparse, focus: int | None = None) -> list[Arrow]:
    """An arrow for each entry. If there are many, only those out of `focus` stand out."""
    crowded = focus is not None and P.nnz > _MOST_LABELS
    entries = zip(sources(P).tolist(), P.indices.tolist(), P.data.tolist(), strict=True)
    return [
        Arrow(i, j, "", p, faint=True) if crowded and i != focus else Arrow(i, j, arrow_label(p), p)
        for i, j, p in entries
    ]


def arrow_label(p: float) -> str:
    """A probability on an arrow. An arrow's is never 0, and is 1 only if it is the sole way on."""
    return svg.number(p) if p < 0.5 else svg.probability(p)


def _readable_diagram(P: Sparse, states: pd.Index) -> Picture | None:
    size = len(states)
    if size > MOST_IN_A_DIAGRAM or P.nnz > max(_MOST_LABELS, 3 * size):
        return None
    return legible_diagram(state_nodes(states), transition_arrows(P), ring_seats(P))
