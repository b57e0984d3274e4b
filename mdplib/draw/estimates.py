"""Estimated probabilities with their confidence intervals."""

import pandas as pd

from . import svg
from .axes import Scale
from .palette import BLUE, GRID, INK, MUTED, PAPER
from .picture import Picture


def estimates(table: pd.DataFrame, width: float, title: str, names: bool = True) -> Picture:
    """A row for each row of `table`: a dot at `estimate`, a bar from `low` to `high`.

    `level` is drawn as a dashed mark to compare with, and `count` is written at the right.
    """
    labels = [str(name) for name in table.index]
    left = max(svg.width_of(label, 12) for label in labels) + 14 if names else 6
    x, pitch = Scale(0, 1, left, left + width - 100), 20
    bottom, marks, text = 18 + pitch * len(table), "", [title]
    for value in (0, 0.25, 0.5, 0.75, 1):
        marks += svg.line([(x(value), 18), (x(value), bottom)], GRID)
        marks += svg.text(x(value), bottom + 10, svg.number(value), fill=MUTED, size=12)
    marks += svg.text(left, 6, title, "start", bold=True)
    marks += svg.text(x.end + 42, 8, "share", "end", MUTED, 11)
    marks += svg.text(x.end + 88, 8, "cases", "end", MUTED, 11)
    for number, (label, row) in enumerate(zip(labels, table.to_dict("records"), strict=True)):
        y, share = 18 + pitch * (number + 0.5), "–"
        marks += svg.text(left - 12, y, label, "end", size=12) * names
        if pd.notna(row["level"]):
            level = [(x(row["level"]), y - pitch / 2), (x(row["level"]), y + pitch / 2)]
            marks += svg.line(level, INK, stroke_width=1.5, stroke_dasharray="3 2")
        if row["count"]:
            share = f"{row['estimate']:.2f}"
            marks += svg.line([(x(row["low"]), y), (x(row["high"]), y)], BLUE, stroke_width=3)
            marks += svg.dot(x(row["estimate"]), y, 4.5, BLUE, stroke=PAPER)
        marks += svg.text(x.end + 42, y, share, "end", size=12)
        marks += svg.text(x.end + 88, y, f"{row['count']:,}", "end", MUTED, 12)
        text.append(f"{label}: {share} of {row['count']:,}, against {svg.number(row['level'], 2)}")
    return Picture(x.end + 90, bottom + 18, marks, "\n".join(text))
