"""γ = 1: which problems have an answer, and what is said of the others."""

import re
from fractions import Fraction

import numpy as np
import pytest

from mdplib import MDP, MRP, AccuracyError, ModelError
from mdplib.numerics import improvement

KINDS = {
    "whole": {},
    "decimal": {"rewards": (0, 0, *(Fraction(n, 10) for n in (1, 2, -1, -2, -3)))},
    "stiff": {"weights": (1, 2, 1000, 10**6)},
}


def named(error):
    return {int(n) for n in re.findall(r"\d+", str(error).split(":")[1].split("Use")[0])}


@pytest.mark.parametrize("plain_rounds", [0, 5])
@pytest.mark.parametrize("kind", KINDS)
def test_exactly_the_problems_with_an_answer_are_solved(tiny_mdps, kind, plain_rounds, monkeypatch):
    monkeypatch.setattr(improvement, "PLAIN_ROUNDS", plain_rounds)
    models = tiny_mdps(70, 1, **KINDS[kind])
    assert 15 < sum(bool(exact.at_fault) for exact in models) < 55
    for exact in models:
        if not exact.at_fault:
            exact.check(exact.mdp.solve())
            continue
        with pytest.raises(ModelError, match="no limit") as caught:
            exact.mdp.solve()
        assert set() < named(caught.value) <= exact.at_fault


def test_iterations_end_at_the_optimum_or_refuse_at_once(tiny_mdps):
    for exact in tiny_mdps(70, 1):
        if exact.at_fault:
            with pytest.raises(ModelError, match="no limit"):
                exact.mdp.policy_iteration()
            with pytest.raises(ModelError, match="no limit"):
                next(exact.mdp.value_iteration())
            continue
        for step in exact.mdp.policy_iteration():
            assert exact.miss(step.values, exact.policies[tuple(step.policy)][0]) < 1e-12
        assert exact.miss(step.values) < 1e-12
        exact.check(list(exact.mdp.value_iteration())[-1], ties=False)


def test_a_policy_has_values_unless_it_pays_for_ever(tiny_mdps):
    for exact in tiny_mdps(70, 1):
        for policy, (values, loops) in list(exact.policies.items())[:2]:
            if loops:
                with pytest.raises(ModelError, match="of this policy") as caught:
                    exact.mdp.evaluate(list(policy))
                assert named(caught.value) == {s for members, _ in loops for s in members}
            else:
                assert exact.miss(exact.mdp.evaluate(list(policy)).values, values) < 1e-12
                assert (
                    exact.miss(exact.mdp.under(list(policy)).values()[: exact.size], values) < 1e-12
                )


def test_an_absorbing_state_needs_no_inverse():
    assert MRP([[0, 1], [0, 1]], [-1, 0], gamma=1).values().tolist() == [-1, 0]


@pytest.mark.parametrize("reward", [1, -1])
def test_a_loop_with_no_way_out_is_named(reward):
    with pytest.raises(ModelError, match="'well' never ends"):
        MDP.from_outcomes([("well", "stay", "well", 1, reward)], gamma=1).solve()


def test_a_bad_loop_may_be_left():
    rows = [("hall", "bump", "hall", 1, -1), ("hall", "leave", "out", 1, -5)]
    mdp = MDP.from_outcomes(rows, gamma=1, terminal="out")
    assert mdp.solve().values["hall"] == -5
    with pytest.raises(ModelError, match="'hall'"):
        mdp.evaluate("bump")


def test_waiting_for_ever_can_be_best():
    rows = [("A", "wait", "A", 1, 0), ("A", "go", "B", 1, 1), ("B", "go", "end", 1, -2)]
    mdp = MDP.from_outcomes(rows, gamma=1, terminal="end")
    sweeps = list(mdp.value_iteration())
    assert sweeps[-2].values["A"] == 1
    for last in mdp.solve(), sweeps[-1], list(mdp.policy_iteration("go"))[-1]:
        assert (last.values["A"], last.policy["A"]) == (0, "wait")


def test_policy_iteration_starts_from_the_policy_given_even_if_it_never_ends():
    rows = [("A", "sit", "A", 1, 0), ("A", "stand", "A", 1, 0), ("A", "go", "end", 1, 1)]
    steps = MDP.from_outcomes(rows, gamma=1, terminal="end").policy_iteration("stand")
    assert [step.policy["A"] for step in steps] == ["stand", "go"]


def ring(*rewards, prize=0):
    rows = [(s, "on", (s + 1) % len(rewards), 1, r) for s, r in enumerate(rewards)]
    return MDP.from_outcomes([*rows, (0, "off", 0, 1, prize, True)], gamma=1)


@pytest.mark.parametrize("rewards", [(1, -1), (0.1, 0.2, -0.3), (-0.1, 0, -0.2, 0.3)])
@pytest.mark.parametrize("prize", [0, 1e9])
def test_gains_and_losses_that_cancel_have_no_total(rewards, prize):
    with pytest.raises(ModelError, match="no limit"):
        ring(*rewards, prize=prize).solve()


def test_a_slight_loss_is_told_from_none_beside_a_huge_prize():
    assert ring(1, -1.001, prize=1e9).solve().values[0] == 1e9


def test_an_exit_with_chance_1e_18_is_taken_in_the_end():
    rows = [(0, "wait", 0, 1, 0), (0, "wait", 1, 1e-18, 1), (0, "sell", 1, 1, 0.5)]
    mdp = MDP.from_outcomes(rows, gamma=1, terminal=1)
    for last in mdp.solve(), list(mdp.policy_iteration("sell"))[-1]:
        assert (last.values[0], last.policy[0]) == (pytest.approx(1), "wait")


def test_a_total_of_1e18_needs_the_tolerance_that_the_error_gives():
    mdp = MDP.from_outcomes([(0, 0, 0, 1, 1), (0, 0, 1, 1e-18, 1)], gamma=1, terminal=1)
    with pytest.raises(AccuracyError) as caught:
        mdp.solve()
    tolerance = float(re.search("tolerance=(.*)`", str(caught.value))[1])
    assert np.abs(mdp.solve(tolerance).values[0] - 1e18) <= tolerance < 1e6
