"""Sheet 08: the Bellman equation."""

from typing import Any

import numpy as np

from ..dice import Dice
from ..task import Task


def _band(dice: Dice) -> dict[str, Any]:
    rewards = np.array([-dice.integer(2, 4), dice.integer(3, 6), dice.integer(10, 14)])
    guess = np.array([dice.integer(2, 9), dice.integer(20, 29), dice.integer(61, 80)])
    P = dice.matrix(3)
    while min(abs((P - P.T)[1] @ guess), abs(P[1] @ guess - guess.mean())) < 3:
        P = dice.matrix(3)
    states, gamma = ["garage", "clubs", "stadiums"], dice.percent(70, 90)
    return {"states": states, "P": P, "R": rewards, "gamma": gamma, "guess": guess}


def _orchard(dice: Dice) -> dict[str, Any]:
    rewards = np.array([dice.integer(8, 15), -dice.integer(2, 6)])
    return {"states": ["healthy", "blighted"], "P": dice.matrix(2), "R": rewards, "gamma": 0.5}


def _paying_arrows(dice: Dice) -> list[tuple[Any, ...]]:
    gammas = {2: dice.percent(50, 95), 3: dice.percent(50, 95), 4: 0.999}
    return [(dice.matrix(n), dice.amounts(n * n).reshape(n, n), g) for n, g in gammas.items()]


def _flats(dice: Dice) -> dict[str, Any]:
    prices = 10 * np.sort(dice.amounts(3, 20, 32))
    states = ["shabby", "ordinary", "smart"]
    return {"states": states, "P": dice.matrix(3), "prices": prices, "gamma": dice.percent(85, 95)}


def _app(dice: Dice) -> dict[str, Any]:
    return {
        "trial_cost": dice.integer(3, 6),
        "signs_up": dice.percent(30, 45),
        "fee": dice.integer(8, 14),
        "pauses": dice.percent(10, 16),
        "cancels": dice.percent(4, 8),
        "resumes": dice.percent(25, 40),
        "gamma": dice.percent(95, 98),
    }


def _episodic(dice: Dice) -> list[tuple[Any, ...]]:
    patterns = [
        [[1, 1, 1], [1, 1, 1], [0, 0, 1]],
        [[1, 0, 0], [1, 1, 1], [0, 1, 1]],
        [[1, 1, 0, 1], [0, 1, 0, 0], [1, 0, 1, 1], [0, 0, 0, 1]],
        [[0, 1, 0, 0], [1, 0, 1, 1], [0, 0, 1, 0], [1, 0, 1, 0]],
    ]
    chains = [dice.on_arrows(pattern) for pattern in patterns]
    cases = [(P, dice.amounts(len(P)).astype(int) * (np.diag(P) < 1)) for P in chains]
    cases[-1][1][0] = 0  # paying nothing does not make a state terminal
    return cases


TASKS = (
    Task(
        "clubs_backup",
        "One backup",
        (
            "You need one row of P: the chances of where the band goes from the clubs.",
            "Average the guesses with that row, discount the average, and add this year's reward.",
        ),
        _band,
    ),
    Task(
        "two_sweeps",
        "Two sweeps",
        (
            "From zeros, the first sweep gives just the rewards.",
            "In the second, both states use the results of the first, not each other's new values.",
        ),
        _orchard,
    ),
    Task(
        "state_values",
        "Find the bug",
        (
            "The first line is right. Put the result into the Bellman equation: does it hold?",
            "Solve (I − γP)v = R for v. On which side of the inverse does R end up?",
        ),
        make_trials=_paying_arrows,
    ),
    Task(
        "rents",
        "From prices to rents",
        (
            "The prices are the values. Which letter of the Bellman equation is unknown here?",
            "No system needs solving. Move one term of v = R + γPv to the other side.",
        ),
        _flats,
    ),
    Task(
        "trial_value",
        "What is a customer worth?",
        (
            "There are four states: trial, paying, paused and gone. Write P, row by row.",
            "Each row must sum to 1, so the chance of staying put is whatever the others leave.",
            "The rewards are minus the trial's cost, the fee, 0 and 0. "
            "Solve, and read off one value.",
        ),
        _app,
    ),
    Task(
        "total_rewards",
        "No discount",
        (
            "A terminal state has a 1 on the diagonal. `np.diag(P)` is that diagonal.",
            "With `live` as the positions of the other states, Q is `P[live][:, live]`.",
            "Solve (I − Q)v = R for the live states, and put the results into an array of zeros.",
        ),
        make_trials=_episodic,
    ),
    Task(
        "limits",
        "How large can a value be?",
        (
            "Look at the Bellman equation of the state whose value is the largest.",
            "An average of the values is at most the largest value. Use that, and rearrange.",
        ),
        written=True,
    ),
)
