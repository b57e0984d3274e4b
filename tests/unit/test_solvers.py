"""Discounted solvers, held against every policy in fractions and against linear programming."""

import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, sparse

from mdplib import MDP, AccuracyError, gridworld, worlds
from mdplib.numerics import improvement, optimal, ordered, precise, sweeping

GAMMAS = [0, Fraction(9, 10), 0.999999]


@pytest.mark.parametrize("by_sweeps", [False, True])
@pytest.mark.parametrize("gamma", GAMMAS)
def test_solutions_are_within_their_bound(tiny_mdps, gamma, by_sweeps, monkeypatch):
    if by_sweeps:
        monkeypatch.setattr(optimal, "MOST_SOLVED_EXACTLY", 0)
        monkeypatch.setattr(sweeping, "_MOST_SWEEPS", 200)
    for exact in tiny_mdps(30, gamma):
        exact.check(exact.mdp.solve())


def test_rewards_of_a_million_need_no_other_tolerance(tiny_mdps):
    for exact in tiny_mdps(30, 0.999, rewards=(0, 1, 10**4, 10**6, -(10**6)), weights=(1,)):
        exact.check(exact.mdp.solve())


def test_precise_advantages_are_within_their_stated_error(tiny_mdps):
    for exact in tiny_mdps(30, 0.999, rewards=(0, 1, 10**4, 10**6, -(10**6)), weights=(1,)):
        values = exact.values.astype(float)
        found, size = precise.advantages(exact.mdp._outcomes, 0.999, values)
        for (state, action), q in exact.q([*map(Fraction, values)]).items():
            place = state, exact.mdp.actions.index(action)
            assert (
                abs(Fraction(found[place]) - (q - Fraction(values[state]))) <= size[place] * 1e-15
            )


def test_a_tolerance_beyond_floats_is_refused_with_one_that_works():
    mdp = MDP([[[1]]], [1e12], gamma=0.999)
    with pytest.raises(AccuracyError, match="tolerance=") as caught:
        mdp.solve()
    solution = mdp.solve(float(re.search("tolerance=(.*)`", str(caught.value))[1]))
    assert (
        abs(Fraction(solution.values[0]) - 10**12 / (1 - Fraction(0.999))) <= solution.error_bound
    )


@pytest.mark.parametrize("sweeps", [1, 4])
def test_every_sweep_has_a_true_bound_and_the_last_meets_the_tolerance(tiny_mdps, sweeps):
    for exact in tiny_mdps(30, Fraction(9, 10)):
        steps = list(exact.mdp.modified_policy_iteration(sweeps, 5, tolerance=0.01))
        assert all(exact.miss(step.values) <= step.error_bound for step in [*steps[:4], steps[-1]])
        assert steps[-1].error_bound <= 0.01


@pytest.mark.parametrize("gamma", GAMMAS)
def test_policy_iteration_climbs_through_exact_values(tiny_mdps, gamma):
    for exact in tiny_mdps(30, gamma):
        steps = list(exact.mdp.policy_iteration())
        for step in steps:
            assert exact.miss(step.values, exact.policies[tuple(step.policy)][0]) < 1e-8
        assert (np.diff([step.values for step in steps], axis=0) > -1e-8).all()
        assert exact.miss(steps[-1].values) < 1e-8


@pytest.mark.parametrize("gamma", [Fraction(9, 10), 1])
def test_backward_induction_repeats_the_backup(tiny_mdps, gamma):
    for exact in tiny_mdps(30, gamma):
        truth = [0] * exact.size
        for _ in range(4):
            q, truth = exact.q(truth), exact.backup(truth)
        solution = exact.mdp.solve(horizon=4)
        assert exact.miss(solution.values, truth) <= solution.error_bound < 1e-9
        assert exact.miss(exact.mdp.evaluate(solution.policy, horizon=4).values, truth) < 1e-12
        tied = {(s, a) for s, actions in solution.optimal_actions.items() for a in actions}
        assert tied == {(s, a) for s, a in q if q[s, a] == truth[s]}


def test_no_steps_to_go_are_worth_nothing():
    solution = worlds.forest().solve(horizon=0)
    assert solution.values.tolist() == [0, 0, 0]
    assert solution.policy.empty


@pytest.mark.parametrize("gamma", [0.5, 0.99])
@pytest.mark.parametrize("route", ["dense", "sparse", "sweeps", "short cuts"])
def test_linear_programming_agrees(gamma, route, monkeypatch):
    rng, size = np.random.default_rng(0), 60
    P = np.zeros((size * 3, size))
    for pair, row in enumerate(P):
        np.add.at(row, (pair // 3 + rng.integers(-2, 3, 3)) % size, rng.dirichlet([1, 1, 1]))
    R, available = rng.integers(-2, 3, (size, 3)), rng.random((size, 3)) < [1, 0.7, 0.7]
    # v* is the least v that no backup raises.
    raises = (gamma * P - np.repeat(np.eye(size), 3, axis=0))[available.ravel()]
    truth = optimize.linprog(np.ones(size), raises, -R[available], bounds=(None, None)).x
    monkeypatch.setattr(optimal, "MOST_SOLVED_EXACTLY", 0 if route == "sweeps" else size)
    monkeypatch.setattr(improvement, "PLAIN_ROUNDS", 0 if route == "short cuts" else 100)
    given = P.reshape(size, 3, size) if route == "dense" else sparse.csr_array(P)
    mdp = MDP(given, R, gamma, available=available)
    solution = mdp.solve()
    assert np.abs(solution.values - truth).max() <= solution.error_bound + 1e-9
    assert np.abs(mdp.evaluate(solution.policy).values - truth).max() <= 1e-6
    assert (np.isneginf(solution.q) == ~available).all(axis=None)


@pytest.mark.parametrize("gamma", [0.99, 0.999])
@pytest.mark.parametrize("seed", range(4))
def test_sweeps_in_order_reach_the_exact_values_of_a_maze(gamma, seed, monkeypatch):
    cells = np.random.default_rng(seed).choice(list(".#"), (12, 30), p=[0.85, 0.15])
    cells[6, :] = "."
    cells[6, 0], cells[6, -1] = "S", "G"
    maze = gridworld("\n".join(map("".join, cells)), slip=0.2, gamma=gamma)
    *_, last = maze.policy_iteration()
    exact, guesses, sweep = last.values.to_numpy(), [], ordered.sweep
    monkeypatch.setattr(optimal, "MOST_SOLVED_EXACTLY", 0)
    monkeypatch.setattr(ordered, "sweep", lambda *a: guesses.append(sweep(*a)) or guesses[-1])
    solution = maze.solve()
    assert np.abs(solution.values - exact).max() <= solution.error_bound + 1e-9
    # The proof that follows would put a bad guess right, so look at the guess itself.
    assert np.abs(guesses[0] - exact).max() < 1e-5
