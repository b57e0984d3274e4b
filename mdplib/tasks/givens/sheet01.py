"""Sheet 01: stochastic processes."""

from itertools import pairwise
from typing import Any

import numpy as np

from ...numerics.arrays import Floats
from ..dice import Dice
from ..task import Task


def _rules(states: list[str], P: Floats) -> dict[str, dict[str, float]]:
    rows = [dict(zip(states, row, strict=True)) for row in P.tolist()]
    return dict(zip(states, rows, strict=True))


def _server(dice: Dice) -> dict[str, Any]:
    moves = {
        "idle": {"busy": dice.percent(40, 50), "down": dice.percent(1, 3)},
        "busy": {"idle": dice.percent(12, 22), "down": dice.percent(4, 8)},
        "down": {"idle": dice.percent(55, 70), "busy": dice.percent(5, 9)},
    }
    return {"moves": moves}


def _team(dice: Dice) -> dict[str, Any]:
    # Each result favours the next in one cycle, so the path is likelier than its mirror image.
    results = ["win", "draw", "loss"]
    cycle = dice.shuffled(range(3))
    P = np.zeros((3, 3))
    for now, onward, back in zip(cycle, np.roll(cycle, -1), np.roll(cycle, 1), strict=True):
        P[now, onward], P[now, back] = dice.percent(50, 60), dice.percent(10, 18)
        P[now, now] = round(1 - P[now].sum(), 2)
    path = [results[cycle[position]] for position in (0, 1, 1, 2, 0)]
    return {"rules": _rules(results, P), "path": path}


def _rows(dice: Dice) -> list[tuple[Any, ...]]:
    p = dice.percent(10, 40)
    rows = [
        dice.distribution(3).tolist(),
        [p, 0.0, 1 - p],
        [0.5, 0.0, 0.5],
        [1 + p, -p],
        [p, 0.5],
        [0.6, 0.6, p],
        [0.5, 0.49],
        [0.5, 0.501],
        # No Python's `sum` makes exactly 1 of these.
        [0.35, 0.57, 0.08],
    ]
    return [(dict(zip("abc", row, strict=False)),) for row in rows]


def _walks(dice: Dice) -> list[tuple[Any, ...]]:
    def numbers(count: int) -> list[float]:
        # Half a hundredth keeps them off the cuts, where rounding would decide.
        return [round(dice.percent(0, 99) + 0.005, 3) for _ in range(count)]

    on_the_cuts = {
        "x": {"x": 0.0, "y": 0.5, "z": 0.5},
        "y": {"x": 1.0},
        "z": {"x": 0.25, "z": 0.75},
    }
    return [
        (_rules(["p", "q"], dice.matrix(2)), "q", numbers(4)),
        (_rules(["c", "a", "b"], dice.matrix(3)), "a", numbers(40)),
        (_rules(["l", "m", "n"], np.array([[0.2, 0.3, 0.5]] * 3)), "l", [0.4, 0.1, 0.9]),
        (on_the_cuts, "x", [0.0, 0.3, 0.5, 0.25, 0.1]),
    ]


def _cat(dice: Dice) -> dict[str, Any]:
    P = np.array([[0.55, 0.3, 0.15], [0.1, 0.1, 0.8], [0.5, 0.35, 0.15]])
    while True:
        path = [*dice.path(P, 119), 0]
        steps = np.zeros((3, 3))
        for step in pairwise(path):
            steps[step] += 1
        # The diary must keep the chain's lopsidedness, or unlike questions get like answers.
        if steps[0, 1] > 2 * steps[1, 0] and steps[0].sum() > 1.3 * steps[:, 1].sum():
            return {"diary": [["sleep", "eat", "prowl"][state] for state in path]}


TASKS = (
    Task(
        "stay",
        "The missing arrow",
        (
            "Which arrows must add up to 1: those into a state, or those out of it?",
            "Only the row of `busy` matters. What do its two listed arrows leave over?",
        ),
        _server,
    ),
    Task(
        "run_chance",
        "A run of form",
        (
            "Write the path as its steps, each a pair (now, next). How many are there?",
            "Look up each step as `team.rules[now][next]`, and use the path rule.",
        ),
        _team,
    ),
    Task(
        "is_valid",
        "Find the bug",
        (
            "Write down the lesson's two conditions, and compare them with the code sign by sign.",
            "For the second bug, see what Python makes of `0.35 + 0.57 + 0.08`.",
            "Ask whether the sum is within a tiny distance of 1, on either side.",
        ),
        make_trials=_rows,
    ),
    Task(
        "follow",
        "A whole path from given numbers",
        (
            "You need two loops: one over the numbers and, inside it, one along a row.",
            "The row to use is that of the last state in the path so far.",
            "Add up the row as you go. Stop at the first state that takes the total above `u`.",
        ),
        make_trials=_walks,
    ),
    Task(
        "wakes_to_eat",
        "From a diary",
        (
            "`Counter(pairwise(cat.diary))` counts each kind of step.",
            "It is a conditional probability. Which steps meet the condition?",
            "Divide by the number of steps that start in sleep. Does the last hour start a step?",
        ),
        _cat,
    ),
    Task(
        "car_park",
        "A tiny car park",
        (
            "Draw three ovals in a line, and first the arrows that change the number of cars.",
            "Two cars give two chances of a departure. Can a full car park gain a car?",
            "Give each state a self-loop with whatever its row still lacks.",
        ),
        lambda dice: {
            "states": [0, 1, 2],
            "arrive": dice.percent(32, 45),
            "leave": dice.percent(6, 14),
        },
    ),
    Task(
        "name_the_parts",
        "Name the parts",
        (
            "Ask two separate questions: when is the state noted, and what values can it take?",
            "Place each process in the lesson's two-by-two table.",
        ),
        written=True,
    ),
)
