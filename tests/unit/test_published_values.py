"""The figures that textbooks print, and that the lessons quote."""

import numpy as np
import pytest
from pytest import approx

from mdplib import MDP, discounted_returns, worlds

STUDENT = ["C1", "C2", "C3", "Facebook"]
LAKE = "SFFFFFFF FFFFFFFF FFFHFFFF FFFFFHFF FFFHFFFF FHHFFFHF FHFFHFHF FFFHFFFG".replace(" ", "")


def test_five_rewards_of_one():
    assert discounted_returns([1] * 5, 0.99) == approx([4.900995, 3.940399, 2.9701, 1.99, 1])


@pytest.mark.parametrize(
    ("mrp", "values"),
    [
        (worlds.ice_cream_stall(), [8.887141, 5.308691, 3.696422]),
        (worlds.student_mrp(0.9), [-5.012729, 0.942655, 4.087021, -7.637608, 10, 1.908392, 0]),
        (worlds.student_mrp(1), [-12.54321, 1.45679, 4.320988, -22.54321, 10, 0.802469, 0]),
    ],
)
def test_reward_processes(mrp, values):
    assert mrp.values().tolist() == approx(values, abs=5e-7)
    assert list(mrp.iterate())[-1].tolist() == approx(values, abs=1.5e-6)


def test_the_student_who_chooses():
    mdp = worlds.student_mdp()
    uniform, best = mdp.evaluate(mdp.uniform_policy()), mdp.solve()
    assert uniform.values[STUDENT].round(1).tolist() == [-1.3, 2.7, 7.4, -2.3]
    assert best.values[STUDENT].tolist() == approx([6, 8, 10, 6])
    assert best.q.loc["C3", "pub"] == approx(9.4)


@pytest.mark.parametrize(("horizon", "value"), [(100, -8.680176), (None, -8.680690)])
def test_wandering_in_the_trap_grid(horizon, value):
    grid = worlds.trap_grid(1)
    assert grid.evaluate(grid.uniform_policy(), horizon).values[0, 0] == approx(value, abs=5e-7)


@pytest.mark.parametrize(("gamma", "value"), [(0.9, 5.49539), (0.99, 9.019801), (1, 9.5)])
def test_the_best_start_in_the_trap_grid(gamma, value):
    assert worlds.trap_grid(gamma).solve().values[0, 0] == approx(value, abs=5e-7)


def test_wandering_between_two_corners():
    grid = worlds.two_corners()
    assert grid.evaluate(grid.uniform_policy()).values[0].tolist() == approx([0, -14, -20, -22])


def test_the_four_by_three_world():
    assert worlds.four_by_three().solve().values[0].round(3).tolist() == [0.812, 0.868, 0.918, 0]
    near, far = (worlds.four_by_three(gamma).solve().policy[2, 1] for gamma in (0.9, 0.99))
    assert (near, far) == ("right", "left")


def test_the_forest():
    solution = worlds.forest().solve()
    assert np.abs(solution.values - [74.6496, 78.1056, 82.1056]).max() <= solution.error_bound


def test_the_gamblers_ties():
    gambler = worlds.gambler(0.4)
    assert gambler.solve().optimal_actions[64] == (11, 14, 36)
    assert list(gambler.policy_iteration(1))[-1].values[50] == approx(0.4)


def test_jacks_car_rental():
    values = worlds.car_rental().solve().values
    assert (values[0, 0], values[20, 20]) == approx((421.41, 636.99), abs=0.005)


def test_the_frozen_lake_is_crossed_for_sure_but_not_by_the_first_tied_action():
    rows, moves = [], [(0, -1), (1, 0), (0, 1), (-1, 0)]
    for state, action, veer in np.ndindex(64, 4, 3):
        row, column = np.clip(np.add(divmod(state, 8), moves[(action + veer - 1) % 4]), 0, 7)
        rows.append((state, action, 8 * row + column, 1 / 3, LAKE[8 * row + column] == "G"))
    lake = MDP.from_outcomes(rows, 1, terminal=[s for s in range(64) if LAKE[s] in "HG"])
    solution = lake.solve()
    assert solution.values[0] == approx(1)
    assert lake.evaluate(solution.policy).values[0] == approx(1)
    assert lake.evaluate(lake.greedy(solution.values)).values[0] == 0
