"""Heat maps of tables of probabilities or counts."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..numerics.arrays import Sparse, sources
from . import svg
from .palette import ACCENT, BLUE, GRID, INK, MUTED
from .picture import Picture, above, caption

MOST_NUMBERED = 12
MOST_BLOCKS = 40


def heat_map(
    table: Any,
    title: str = "",
    *,
    digits: int = 2,
    outlined: Collection[tuple[int, int]] = (),
    clickable: bool = False,
) -> Picture:
    """A table as shaded cells, with its numbers written in if it is small.

    `outlined` holds the (row, column) positions of cells to point out. NaN leaves a gap.

    >>> picture = heat_map([[0.7, 0.3], [0.2, 0.8]], "One step")
    >>> "One step" in picture.to_svg()
    True
    """
    frame = pd.DataFrame(table)
    values = frame.to_numpy(float)
    if max(frame.shape) > MOST_NUMBERED:
        return block_map(sparse.csr_array(np.nan_to_num(values))).titled(title)
    rows, columns = ([svg.short(name) for name in axis] for axis in frame.axes)
    top = np.nanmax(values, initial=1.0)
    labels = [
        ["" if np.isnan(value) else svg.probability(value, digits) for value in row]
        for row in values
    ]
    wide = max(
        44 if len(columns) <= 5 else 34,
        *(svg.width_of(label, 12) + 12 for row in labels for label in row),
    )
    widest = max(svg.width_of(name, 12) for name in columns)
    slanted = widest > wide and widest * len(columns) > 300
    wide, tall = wide if slanted else max(wide, widest + 6), 30
    left = max(*(svg.width_of(name, 12) for name in rows), 46) + 10
    header = 0.6 * widest + 16 if slanted else 22
    marks = svg.text(left - 8, header - 11, _corner(frame), "end", MUTED, 11)
    for j, name in enumerate(columns):
        x = left + (j + 0.5) * wide
        turned = f"rotate(-35 {x - 6:.0f} {header - 9:.0f})" if slanted else None
        anchor = "start" if slanted else "middle"
        marks += svg.text(x - 6 * slanted, header - 10, name, anchor, size=12, transform=turned)
    for i, name in enumerate(rows):
        y = header + i * tall
        marks += svg.text(left - 8, y + tall / 2, name, "end", size=12)
        for j, value in enumerate(values[i]):
            if np.isnan(value):
                continue
            x, shade = left + j * wide, 0.72 * max(value / top, 0) ** 0.75
            cell = svg.rect(x, y, wide, tall, BLUE, fill_opacity=shade, stroke=GRID)
            cell += svg.text(x + wide / 2, y + tall / 2, labels[i][j], fill=INK if value else MUTED)
            marks += svg.element("g", cell, data_pick=f"{i},{j}" if clickable else None)
    for i, j in outlined:
        corner = left + j * wide + 1, header + i * tall + 1
        marks += svg.rect(*corner, wide - 2, tall - 2, "none", stroke=ACCENT, stroke_width=2.5)
    ends = [
        0.82 * svg.width_of(name, 12) - (n + 0.5) * wide for n, name in enumerate(columns[::-1])
    ]
    overhang = max(0, *ends) * slanted
    text = [f"Table with columns {', '.join(columns)}"]
    text += [f"{name}: {', '.join(row)}" for name, row in zip(rows, labels, strict=True)]
    size = left + len(columns) * wide + overhang, header + len(rows) * tall
    return Picture(*size, marks, "\n".join(text)).titled(title)


def block_map(matrix: Sparse, side: float = 260) -> Picture:
    """A large matrix in blocks, each shaded by what its mean row holds. Never made dense."""
    blocks = [min(size, MOST_BLOCKS) for size in matrix.shape]
    row = sources(matrix).astype(np.int64) * blocks[0] // matrix.shape[0]
    column = matrix.indices.astype(np.int64) * blocks[1] // matrix.shape[1]
    sums = np.bincount(row * blocks[1] + column, matrix.data, blocks[0] * blocks[1]).reshape(blocks)
    means = sums / np.bincount(np.arange(matrix.shape[0]) * blocks[0] // matrix.shape[0])[:, None]
    tall, wide, left, header = side / blocks[0], side / blocks[1], 24, 20
    marks = svg.rect(left, header, side, side, "none", stroke=GRID)
    shades = 0.08 + 0.92 * np.sqrt(means.clip(0) / (means.max() or 1))
    for i, j in np.argwhere(means > 0).tolist():
        corner = left + j * wide, header + i * tall
        marks += svg.rect(*corner, wide, tall, BLUE, fill_opacity=float(shades[i, j]))
    marks += svg.text(left, 8, "to: first column … last", "start", MUTED, 12)
    turned = f"translate(12 {header}) rotate(90)"
    marks += svg.text(0, 0, "from: first row … last", "start", MUTED, 12, transform=turned)
    key = f"{matrix.shape[0]:,} by {matrix.shape[1]:,}"
    key += f", in {blocks[0]} by {blocks[1]} blocks" * (blocks != list(matrix.shape))
    key += f". The strongest shade is {svg.number(means.max())}."
    text = "Heat map. Each row is strongest in column " + " ".join(
        map(str, means.round(9).argmax(1))
    )
    picture = Picture(left + side, header + side, marks, text)
    return above(picture, caption(key, picture.width, fill=MUTED), gap=4)


def _corner(frame: pd.DataFrame) -> str:
    return "from \\ to" if (frame.index.name, frame.columns.name) == ("from", "to") else ""
