"""Models too large to be dense. Rounds are counted, so quadratic work fails without a clock."""

import numpy as np
import pytest
from scipy import sparse

from mdplib import MDP, gridworld, worlds
from mdplib.numerics import optimal

SIZE = 20_000
HERE = np.arange(SIZE)
LAST = SIZE - 1


def model(actions, gamma=1, terminal=(LAST,), order=HERE):
    """Each action is a list of (next state, probability, reward). State s is put at order[s]."""
    P, R = sparse.csr_array((SIZE * len(actions), SIZE)), np.zeros((SIZE, len(actions)))
    for action, outcomes in enumerate(actions):
        for target, chance, reward in outcomes:
            places = order * len(actions) + action, order[np.clip(target + 0 * HERE, 0, LAST)]
            P += sparse.csr_array((np.full(SIZE, chance), places), shape=P.shape)
            R[order, action] += chance * reward
    return MDP(P, R, gamma, terminal=order[list(terminal)])


def solved(mdp, most_rounds=60):
    rounds = []

    def report(more):
        rounds.append(more)
        assert len(rounds) <= most_rounds

    return optimal.solve(mdp._problem, mdp._outcomes, 1e-6, report).values


def drift(right, prize=1):
    return [(HERE + 1, right, prize * (HERE == LAST - 1)), (HERE - 1, 1 - right, 0)]


def test_a_corridor_costs_its_length():
    values = solved(model([[(HERE - 1, 1, -1)], [(HERE + 1, 1, -1)]]))
    assert values == pytest.approx(HERE - LAST, abs=1e-6)


@pytest.mark.parametrize("right", [1, 0.75])
def test_news_of_a_far_prize_spreads_in_any_order_of_states(right):
    order = np.random.default_rng(0).permutation(SIZE)
    values = solved(model([[(LAST, 1, 1)], drift(right, prize=100)], order=order))
    assert values[order[:-1]] == pytest.approx(100, abs=1e-6)


def test_a_walk_between_two_exits_follows_the_gamblers_ruin():
    values = solved(model([drift(0.25), drift(0.75)], terminal=(0, LAST)), most_rounds=120)
    assert values[:-1] == pytest.approx(1 - (1 / 3) ** HERE[:-1], abs=1e-6)


def test_a_forest_of_many_ages_is_cut_young():
    wait = [(HERE + 1, 0.9, 4 * (HERE == LAST)), (0, 0.1, 4 * (HERE == LAST))]
    values = model([wait, [(0, 1, HERE > 0)]], gamma=0.96, terminal=()).solve().values
    # v0 = γ (0.9 v1 + 0.1 v0), and v1 = 1 + γ v0.
    assert values[0] == pytest.approx(0.864 / (1 - 0.096 - 0.864 * 0.96), abs=1e-6)


@pytest.mark.parametrize(("gamma", "scale"), [(0.99, 1), (0.999, 2**19)])
def test_a_random_model_gives_back_the_values_it_was_built_from(gamma, scale):
    rng = np.random.default_rng(0)
    # Whole numbers, halves and a γ of few bits keep the rewards exact.
    gamma, truth = round(gamma * 1024) / 1024, scale * (1000.0 + rng.integers(3, size=SIZE))
    actions = [
        [(to, 0.5, truth - gamma * truth[to] - loss) for to in rng.integers(SIZE, size=(2, SIZE))]
        for loss in (1, 0)
    ]
    solution = model(actions, gamma, terminal=()).solve()
    assert np.abs(solution.values - truth).max() <= solution.error_bound <= 1e-6
    assert set(solution.policy) == {1}


@pytest.mark.parametrize("step", [0, -0.04])
def test_a_slippery_grid_with_traps_earns_what_it_promises(step):
    cells = np.where(np.random.default_rng(1).random((60, 60)) < 0.05, "X", ".")
    cells[-1, -1] = "G"
    grid = gridworld(["".join(row) for row in cells], 1, step=step, goal=1, trap=-1, slip=0.2)
    solution = grid.solve()
    assert np.abs(grid.backup(solution.values) - solution.values).max() < 1e-9
    assert np.abs(grid.evaluate(solution.policy).values - solution.values).max() < 1e-6


@pytest.mark.parametrize(
    ("heads", "chance"), [(0.25, 0.25), (0.5, 0.5), (0.55, 1 / (1 + (9 / 11) ** 50))]
)
def test_the_gambler_is_bold_against_the_odds_and_timid_with_them(heads, chance):
    assert worlds.gambler(heads).solve().values[50] == pytest.approx(chance, abs=1e-9)
