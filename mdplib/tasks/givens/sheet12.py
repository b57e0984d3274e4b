"""Sheet 12: policy iteration."""

from typing import Any

import numpy as np

from ..dice import Dice
from ..task import Task


def _courses(dice: Dice) -> dict[str, Any]:
    pays = {"junior": dice.integer(3, 5), "senior": dice.integer(15, 19)}
    return {"pays": pays, "fee": dice.integer(2, 6), "passes": dice.percent(40, 60), "gamma": 0.8}


def _tables(dice: Dice) -> list[tuple[Any, ...]]:
    a, b, c = np.sort(dice.amounts(3, 1, 9))
    return [
        (np.array([[a, c], [c, b]]), np.array([0, 0])),
        (np.array([[c, c, a], [c, a, c], [a, b, c]]), np.array([1, 2, 0])),
        (np.array([[0.1 + 0.2, 0.3], [0.3, 0.1 + 0.2], [b, b + 0.001]]), np.array([1, 0, 0])),
        (np.array([[-c, -a, -b], [b, a, c]]), np.array([0, 1])),
    ]


def _models(dice: Dice) -> list[tuple[Any, ...]]:
    # A corridor: leave now for a little, or walk to the far end. News moves a state a round.
    P, R = np.zeros((4, 2, 4)), np.array([[1, 0], [1, 0], [1, dice.integer(20, 30)], [0, -1.0]])
    P[:, 0, 3] = P[[0, 1, 2, 3], 1, [1, 2, 3, 3]] = 1
    shapes = (2, 2), (3, 2), (4, 3)
    return [*((*dice.decisions(*shape), dice.percent(80, 95)) for shape in shapes), (P, R, 0.9)]


def _rounds(dice: Dice) -> list[tuple[Any, ...]]:
    sweeps = 1, 2, 5, 3
    return [
        (P, R, gamma, dice.amounts(len(P)) * (n < 3), sweeps[n])
        for n, (P, R, gamma) in enumerate(_models(dice))
    ]


def _deadlines(dice: Dice) -> list[tuple[Any, ...]]:
    # Take a little now, or invest for a step and then take more at every step.
    P = np.array([[[1.0, 0], [0, 1]], [[0, 1], [0, 1]]])
    cases = [(P, np.array([[2.0, -dice.integer(1, 2)], [5, 0]]), 4)]
    while len(cases) < 4:
        P, R = dice.decisions(3, 2)
        cases.append((P, R + dice.random(R.shape).round(3), len(cases)))
    return cases


def _flat(dice: Dice) -> dict[str, Any]:
    offers = [dice.integer(180, 190), dice.integer(217, 219), dice.integer(250, 260)]
    return {"offers": offers, "chances": [0.45, 0.3, 0.25], "weeks": dice.integer(5, 6)}


TASKS = (
    Task(
        "improved_value",
        "One round by hand",
        (
            "Under the first policy each state pays the same for ever, so v is pay / (1 − γ).",
            "Use those values to find the q of studying. Is it above the junior's value?",
            "Then evaluate the new policy: the junior's value now appears on both sides.",
        ),
        _courses,
    ),
    Task(
        "improve",
        "Find the bug",
        (
            "When should an action be changed? Compare the row's best q with the present action's.",
            "`q[np.arange(len(q)), policy]` is the q of each state's present action.",
            "Change only where the gain is over 1e-9. `np.where` chooses state by state.",
        ),
        make_trials=_tables,
        keeps_arguments=True,
    ),
    Task(
        "policies_met",
        "Every step of the way",
        (
            "Keep a list. Add each policy to it just before you evaluate that policy.",
            "Use your `improve`, and stop when it gives back the policy that you gave it.",
            "`np.array_equal(a, b)` says whether two arrays are the same.",
        ),
        make_trials=_models,
    ),
    Task(
        "one_round",
        "Turn the dial",
        (
            "Choose the greedy policy once, from the values that you were given.",
            "Then cut out that policy's P and R, and apply v = R + γPv to v, `sweeps` times.",
        ),
        make_trials=_rounds,
    ),
    Task(
        "timetable",
        "A policy that watches the clock",
        (
            "Start from v = 0. The first sweep's best actions are for one step left.",
            "In each sweep, record `q.argmax(axis=1)`, and then set v to `q.max(axis=1)`.",
        ),
        make_trials=_deadlines,
    ),
    Task(
        "mean_price",
        "The flat must go",
        (
            "Begin at the end. With one week left you take any offer: what is "
            "that worth on average?",
            "With two left, you take an offer only if it beats that. "
            "Average the larger of the two.",
            "Repeat, a week at a time, until you reach the number of weeks that you have.",
        ),
        _flat,
    ),
    Task(
        "must_stop",
        "Why it must stop",
        (
            "What happens to the values in a round in which some action changes?",
            "Could a policy come up twice? And which step of that fails if ties may be swapped?",
            "What does value iteration move through, and how many of those are there?",
        ),
        written=True,
    ),
)
