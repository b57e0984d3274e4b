"""Sheet 11: optimal policies."""

from typing import Any

import numpy as np

from ..dice import Dice
from ..task import Task

_MAZES = (
    ["S#...", ".#.#.", "...#G"],
    ["..#G.", "S.##.", "#...."],
    ["...#.", ".#.#G", "S#..."],
)


def _quiz(dice: Dice) -> dict[str, Any]:
    right = dice.integer(55, 70)
    answer = [("next round", right / 100, 0), ("out", (100 - right) / 100, -dice.integer(2, 5))]
    values = {"next round": dice.integer(45, 60), "out": 0}
    bank = [("out", 1, dice.integer(8, 12))]
    return {"bank": bank, "answer": answer, "v": values, "gamma": dice.percent(80, 95)}


def _maze(dice: Dice) -> dict[str, Any]:
    layout, gamma = dice.shuffled(_MAZES)[0], dice.percent(80, 95)
    return {"layout": list(layout), "step": -1, "goal": dice.integer(20, 40), "gamma": gamma}


def _with_endings(dice: Dice) -> list[tuple[Any, ...]]:
    cases = []
    for states, actions, terminal in (2, 2, [1]), (3, 2, [0]), (4, 3, [1, 3]), (3, 2, []):
        P, R = dice.decisions(states, actions)
        cases.append((P, np.abs(R), dice.percent(60, 90), terminal))
    return cases


def _with_values(dice: Dice) -> list[tuple[Any, ...]]:
    # In state 0 the reward wins and in state 1 the future, and in the second case γ decides.
    stay_or_switch = np.array([[[1.0, 0], [0, 1]], [[0, 1], [1, 0]]])
    cases: list[tuple[Any, ...]] = [
        (stay_or_switch, np.array([[9.0, 1], [0, 1]]), 0.9, np.array([0.0, 5])),
        (stay_or_switch, np.array([[4.0, 1], [0, 1]]), 0.5, np.array([0.0, 5])),
    ]
    while len(cases) < 5:
        (P, R), v = dice.decisions(4, 3), 5 * dice.amounts(4)
        if np.diff(np.sort(R + 0.8 * P @ v)).min() > 0.01:
            cases.append((P, R, 0.8, v))
    return cases


def _deadline(dice: Dice) -> dict[str, Any]:
    return {"gamma": dice.percent(80, 94), "error": dice.integer(2, 9) / 2}


def _van(dice: Dice) -> dict[str, Any]:
    return {
        "earns": {"good": dice.integer(20, 24), "worn": dice.integer(7, 9), "broken": 0},
        "wears": dice.percent(15, 25),
        "breaks": dice.percent(30, 45),
        "price": dice.integer(11, 17),
        "gamma": 0.9,
    }


TASKS = (
    Task(
        "best_value",
        "Bank or answer?",
        (
            "Find each action's q as on sheet 10: average reward plus γ times "
            "value, over outcomes.",
            "She chooses between the actions, and not between the outcomes.",
        ),
        _quiz,
    ),
    Task(
        "start_value",
        "A maze on paper",
        (
            "Count the moves on the shortest path. The last pays `goal`, and the others `step`.",
            "Work back from the cell beside the goal, which is worth `goal`: v = step + γ v′.",
        ),
        _maze,
    ),
    Task(
        "optimal_values",
        "Find the bug",
        (
            "The function does set the terminal states to 0. When?",
            "During the sweeps, what do the other states take a terminal state to be worth?",
        ),
        make_trials=_with_endings,
    ),
    Task(
        "greedy_actions",
        "From values to actions",
        (
            "Values alone don't say what to do. Look one step ahead, to get q.",
            "`argmax(axis=1)` gives the position of the largest entry in each row.",
        ),
        make_trials=_with_values,
    ),
    Task(
        "safe_change",
        "When may you stop?",
        (
            "After a sweep whose largest change is δ, how large may the error still be?",
            "Set that bound equal to the error that you can accept, and solve for δ.",
        ),
        _deadline,
    ),
    Task(
        "van_values",
        "When to replace the van",
        (
            "Write the outcomes as rows, or as arrays P[s, a, s'] and R[s, a], "
            "for keep and replace.",
            "Replacing is the same in every state: it pays minus the price, and leads to good.",
            "Then run the lesson's `value_iteration`, with a small tolerance.",
        ),
        _van,
    ),
    Task(
        "not_short_sighted",
        "Greedy, yet far-sighted",
        (
            "Greedy for what? Compare what R(s, a) takes into account with what q* does.",
            "The student in C1 gives an example, or the forest of middle age.",
        ),
        written=True,
    ),
)
