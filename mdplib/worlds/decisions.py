"""The course's named decision processes."""

import numpy as np
import pandas as pd

from ..models.mdp import MDP
from ..numerics.arrays import Floats
from .counts import poisson


def student_mdp(gamma: float = 1) -> MDP:
    """David Silver's student, who now chooses what to do.

    >>> float(student_mdp().solve().values["C1"].round(6))
    6.0
    """
    rows = [
        ("C1", "study", "C2", 1, -2),
        ("C1", "facebook", "Facebook", 1, -1),
        ("C2", "study", "C3", 1, -2),
        ("C2", "sleep", "Sleep", 1, 0),
        ("C3", "study", "Sleep", 1, 10),
        ("C3", "pub", "C1", 0.2, 1),
        ("C3", "pub", "C2", 0.4, 1),
        ("C3", "pub", "C3", 0.4, 1),
        ("Facebook", "facebook", "Facebook", 1, -1),
        ("Facebook", "quit", "C1", 1, 0),
    ]
    return MDP.from_outcomes(rows, gamma, terminal="Sleep", start="C1")


def forest(gamma: float = 0.96, fire: float = 0.1) -> MDP:
    """Wait or cut, year by year, after the example in Chadès and colleagues' MDPtoolbox.

    >>> forest().solve().values.round(4).tolist()
    [74.6496, 78.1056, 82.1056]
    """
    rows = []
    for age, older, wildlife, timber in [
        ("young", "middle", 0, 0),
        ("middle", "old", 0, 1),
        ("old", "old", 4, 2),
    ]:
        rows.append((age, "wait", older, 1 - fire, wildlife))
        rows.append((age, "wait", "young", fire, wildlife))
        rows.append((age, "cut", "young", 1, timber))
    return MDP.from_outcomes(rows, gamma, start="young")


def gambler(heads: float = 0.4, goal: int = 100) -> MDP:
    """Sutton and Barto's example 4.3. Stake whole coins on tosses; reaching `goal` pays 1.

    >>> float(gambler(heads=0.4, goal=4).solve().values[2].round(6))
    0.4
    """
    rows = []
    for capital in range(1, goal):
        for stake in range(1, min(capital, goal - capital) + 1):
            rows.append((capital, stake, capital + stake, heads, int(capital + stake == goal)))
            rows.append((capital, stake, capital - stake, 1 - heads, 0))
    return MDP.from_outcomes(rows, gamma=1, terminal=[0, goal])


def car_rental(gamma: float = 0.9) -> MDP:
    """Jack's two car lots, Sutton and Barto's example 4.2.

    A state is the cars at each lot in the evening, up to 20. An action moves up to 5 overnight
    from the first to the second, or back if it is negative, at 2 a car. A rental earns 10.

    >>> float(car_rental().solve().values[0, 0].round(2))
    421.41
    """
    (first, rented_first), (second, rented_second) = _lot(3, 3), _lot(4, 2)
    states = pd.MultiIndex.from_product([range(21), range(21)], names=["first", "second"])
    moves = np.arange(-5, 6)
    cars = np.array(states.tolist())[:, :, None] + np.array([-moves, moves])
    here, there = cars.clip(0, 20).transpose(1, 0, 2)
    P = (first[here][..., :, None] * second[there][..., None, :]).reshape(len(states), 11, -1)
    R = 10 * (rented_first[here] + rented_second[there]) - 2 * np.abs(moves)
    return MDP(P, R, gamma, states, moves, available=(cars >= 0).all(axis=1))


def _lot(requests: float, returns: float) -> tuple[Floats, Floats]:
    """By the cars in the morning: the chance of each number at night, and the mean rented."""
    day, rented = np.zeros((21, 21)), np.zeros(21)
    for cars in range(21):
        for taken, chance in enumerate(poisson(requests, cars)):
            day[cars, cars - taken :] += chance * poisson(returns, 20 - cars + taken)
            rented[cars] += chance * taken
    return day, rented
