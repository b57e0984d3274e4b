"""Where the nodes, arrows and labels of a diagram go. Points are complex numbers, x + yi.

Only sizes come in here, so no user's text ever reaches Graphviz.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.complex128]
Link: TypeAlias = tuple[int, int, float]  # from, to, and the width of its label

NODE_HALF_HEIGHT = 19.0
MOST_IN_A_RING = 8
HEAD = 9.0
_LABEL_HALF_HEIGHT = 8.0


@dataclass(frozen=True)
class Route:
    curve: Points  # cubic Bézier control points, ending where the arrowhead begins
    tip: complex
    label: complex


@dataclass(frozen=True)
class Layout:
    centres: Points
    routes: list[Route]
    corner: complex  # top left
    size: complex
    legible: bool  # no label touches a node or another label


@lru_cache(maxsize=64)
def layered(
    half_widths: tuple[float, ...],
    links: tuple[Link, ...],
    flow: str = "LR",
    boxes: tuple[int, ...] = (),
) -> Layout:
    """From left to right ("LR") or top to bottom ("TB"), by Graphviz. Best for few arrows."""
    import pygraphviz

    graph = pygraphviz.AGraph(
        directed=True, rankdir=flow, nodesep=0.3, ranksep=0.2 if boxes else 0.36
    )
    graph.node_attr.update(label="", fixedsize="true", height=NODE_HALF_HEIGHT / 36)
    for node, half_width in enumerate(half_widths):
        graph.add_node(node, width=half_width / 36, shape="box" if node in boxes else "ellipse")
    for origin, target, width in links:
        box = f'FIXEDSIZE="TRUE" WIDTH="{width + 8:.0f}" HEIGHT="18" BORDER="0"'
        graph.add_edge(origin, target, label=f"<<TABLE {box}><TR><TD></TD></TR></TABLE>>")
    graph.layout("dot")
    routes = []
    for origin, target, _ in links:
        edge = graph.get_edge(origin, target).attr
        tip, *curve = map(_point, edge["pos"].split())
        label = _point(edge["lp"])
        if origin != target:  # a label beside its arrow could be taken for the next arrow's
            trace = _trace(np.array(curve))
            label = trace[np.abs(trace - label).argmin()]
        routes.append(Route(np.array(curve), tip, label))
    centres = np.array([_point(graph.get_node(n).attr["pos"]) for n in range(len(half_widths))])
    return _framed(centres, half_widths, routes, links)


@lru_cache(maxsize=64)
def ring(half_widths: tuple[float, ...], links: tuple[Link, ...], seats: tuple[int, ...]) -> Layout:
    """Round a ring. The nodes stay put whatever the arrows, which suits a chain being edited."""
    count, widest = len(half_widths), max(half_widths)
    first = np.pi if count == 2 else -np.pi / 2 - (np.pi / count if count % 2 == 0 else 0)
    outward = np.exp(1j * (first + 2 * np.pi * np.array(seats) / count))
    tall = 88 if count <= 3 else 108 + 4 * count
    wide = max(tall + 12, (widest + (45 if count <= 4 else 20)) / np.sin(np.pi / max(count, 2)))
    centres = wide * outward.real + 1j * tall * outward.imag

    def rim(node: int, direction: complex) -> complex:
        stretch = np.hypot(direction.real / half_widths[node], direction.imag / NODE_HALF_HEIGHT)
        return centres[node] + direction / stretch

    def loop(node: int) -> Route:
        away = 1j if outward[node].imag > 0.01 else -1j
        if count > 4 and abs(outward[node].imag) < 0.5:  # lean away from the neighbours' arrows
            away = (away + np.sign(outward[node].real)) / np.sqrt(2)
        foot, tip = (rim(node, away * np.exp(turn)) for turn in (-0.5j, 0.5j))
        reach = [foot + 40 * away * np.exp(-0.45j), tip + 40 * away * np.exp(0.45j)]
        return _headed([foot, *reach], tip, rim(node, away) + (37 + 8 * abs(away.real)) * away)

    def arc(origin: int, target: int) -> Route:
        span = centres[target] - centres[origin]
        two_way = any(link[:2] == (target, origin) for link in links)
        bow = (centres[origin] + centres[target]) / 2 - 1j * span / abs(span) * 25 * two_way
        foot, tip = rim(origin, bow - centres[origin]), rim(target, bow - centres[target])
        return _headed([foot, (foot + 2 * bow) / 3, (tip + 2 * bow) / 3], tip, bow)

    routes = [loop(i) if i == j else arc(i, j) for i, j, _ in links]
    routes = _with_labels_on_arcs(routes, links)
    room_for_loops = [loop(node).label for node in range(count)]
    return _framed(centres, half_widths, routes, links, room_for_loops)


def seating(count: int, pairs: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """Each node's place round a ring, so that few of the lines between these pairs cross."""
    if count > MOST_IN_A_RING:
        return tuple(range(count))
    chords = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
    if not chords:
        return tuple(range(count))
    choices = np.array([(0, *rest) for rest in permutations(range(1, count))], dtype=np.int8)
    ends = np.sort(choices[:, np.array(chords)], axis=2)
    low, high = ends[:, :, :1], ends[:, :, 1:]
    crossings = ((low < low.mT) & (low.mT < high) & (high < high.mT)).sum(axis=(1, 2))
    return tuple(choices[crossings.argmin()].tolist())


def along(curve: Points, t: Any) -> Points:
    """The points at fractions `t` of the way along one cubic Bézier curve."""
    s = 1 - t
    return s**3 * curve[0] + 3 * s**2 * t * curve[1] + 3 * s * t**2 * curve[2] + t**3 * curve[3]


def _trace(curve: Points) -> Points:
    fractions = np.linspace(0, 1, 16)
    return np.concatenate([along(curve[n:], fractions) for n in range(0, len(curve) - 1, 3)])


def _headed(controls: list[complex], tip: complex, label: complex) -> Route:
    heading = tip - controls[-1]
    return Route(np.array([*controls, tip - HEAD * heading / abs(heading)]), tip, label)


def _with_labels_on_arcs(routes: list[Route], links: tuple[Link, ...]) -> list[Route]:
    """Slide each label along its arrow to where it is clearest of other arrows and labels."""
    traces = np.array([along(route.curve, np.linspace(0, 1.08, 30)) for route in routes])
    fractions = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.12])
    placed, labels = [], [1e6 + 0j]
    for number, (route, (origin, target, width)) in enumerate(zip(routes, links, strict=True)):
        if origin != target and width:
            spots = along(route.curve, fractions)
            others = np.append(np.delete(traces, number, axis=0), 1e6)
            from_arrows = _clearance(spots, others, width / 2 + 2, _LABEL_HALF_HEIGHT + 2)
            from_labels = _clearance(spots, np.array(labels), width + 4, 2 * _LABEL_HALF_HEIGHT)
            route = Route(route.curve, route.tip, spots[np.argmax(from_arrows + 4 * from_labels)])
            labels.append(route.label)
        placed.append(route)
    return placed


def _clearance(spots: Points, obstacles: Points, across: float, down: float) -> Any:
    """For each spot, 1 if no obstacle is within its box, and less the nearer one comes."""
    apart = spots[:, None] - obstacles
    return np.maximum(abs(apart.real) / across, abs(apart.imag) / down).min(axis=1).clip(max=1)


def _framed(
    centres: Points,
    half_widths: tuple[float, ...],
    routes: list[Route],
    links: tuple[Link, ...],
    also: Any = (),
) -> Layout:
    boxes = [(at, complex(w, NODE_HALF_HEIGHT)) for at, w in zip(centres, half_widths, strict=True)]
    labels = zip(routes, links, strict=True)
    boxes += [(r.label, complex(width / 2, _LABEL_HALF_HEIGHT)) for r, (*_, width) in labels]
    legible = _all_apart(*np.array(boxes).T)
    boxes += [(at, _LABEL_HALF_HEIGHT * 1j) for at in also]
    boxes += [(at, 0j) for route in routes for at in _trace(route.curve)[::3]]
    middle, half = np.array(boxes).T
    low, high = middle - half - (4 + 4j), middle + half + (4 + 4j)
    corner = complex(low.real.min(), low.imag.min())
    size = complex(high.real.max(), high.imag.max()) - corner
    return Layout(centres, routes, corner, size, legible)


def _all_apart(middle: Points, half: Points) -> bool:
    apart, reach = middle[:, None] - middle, 0.9 * (half[:, None] + half)
    touching = (abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag)
    return not np.triu(touching, 1).any()


def _point(written: str) -> complex:
    x, y = written.split(",")[-2:]
    return complex(float(x), -float(y))
