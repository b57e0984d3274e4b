"""Reachability, classes and periods."""

import math

import numpy as np
import pandas as pd
import pytest

from mdplib import MarkovChain, ModelError, worlds


def test_classes_and_periods_follow_their_definitions(small_chains, stiff_chains):
    for exact in small_chains + stiff_chains:
        found = exact.chain.classes()
        assert found["states"].tolist() == exact.classes
        assert found["states"][found["recurrent"]].tolist() == exact.closed
        assert found["period"].fillna(0).tolist() == [exact.period(c[-1]) for c in exact.classes]
        assert exact.chain.is_irreducible == (len(exact.classes) == 1)
        assert exact.chain.reachable(0) == sorted(exact.reach[0])
        assert exact.chain.reachable({1: 0.5, 2: 0.5}) == sorted(exact.reach[1] | exact.reach[2])


def test_classes_and_periods_are_given_by_name():
    found = MarkovChain([[0, 1, 0], [1, 0, 0], [1, 0, 0]], ["x", "y", "z"]).classes()
    assert found["states"].tolist() == [["x", "y"], ["z"]]
    assert found["recurrent"].tolist() == [True, False]
    assert found["period"][0] == 2
    assert found["period"][1] is pd.NA


def test_the_student_chain():
    found = worlds.student().classes()
    assert found["states"].tolist() == [["C1", "C2", "C3", "Facebook", "Pub"], ["Pass"], ["Sleep"]]
    assert found["recurrent"].tolist() == [False, False, True]


@pytest.mark.parametrize("size", [1, 2, 3, 12])
def test_a_cycle_is_irreducible_with_its_length_as_period(size):
    chain = MarkovChain(np.roll(np.eye(size), 1, axis=1))
    assert chain.is_irreducible
    assert chain.period == size


@pytest.mark.parametrize("lengths", [(2, 3), (4, 6), (6, 9), (6, 10, 15), (12, 18, 30)])
def test_loops_through_one_state_have_their_common_divisor_as_period(lengths):
    table = {"hub": {(n, 1): 1 / len(lengths) for n in lengths}}
    for n in lengths:
        table |= {(n, k): {(n, k + 1) if k + 1 < n else "hub": 1} for k in range(1, n)}
    assert MarkovChain(table).period == math.gcd(*lengths)


def test_the_faintest_arrow_counts():
    assert MarkovChain([[1e-300, 1], [1, 0]]).period == 1
    assert MarkovChain([[1, 1e-300], [1e-300, 1]]).is_irreducible


def test_the_period_of_a_reducible_chain_points_to_classes():
    with pytest.raises(ModelError, match=r"2 classes.*`classes\(\)`"):
        _ = MarkovChain(np.eye(2)).period
