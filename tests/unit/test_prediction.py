"""Distributions after n steps, powers of P, and eigenvalues."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mdplib import MarkovChain, ModelError, RoundingNotice, worlds


def test_daily_life():
    chain = worlds.daily_life()
    assert_allclose(chain.distribution([0.2, 0.3, 0.1, 0.4, 0]), [0.25, 0.04, 0.13, 0.32, 0.26])
    assert chain.power(2).loc["reading", "sleep"] == pytest.approx(0.85)


def test_tv_ratings():
    chain = worlds.tv_ratings()
    assert_allclose(chain.forecast([0.6, 0.4], 2), [[0.6, 0.4], [0.5, 0.5], [0.45, 0.55]])
    assert_allclose(chain.distribution([0.6, 0.4], 100), [0.4, 0.6])


def test_cola():
    assert_allclose(1800 * worlds.cola().distribution([1000 / 1800, 800 / 1800]), [1040, 760])


def test_n_steps_are_a_sum_over_paths(small_chains):
    for exact, steps in zip(small_chains[:40], itertools.cycle(range(5))):
        expected = np.zeros(len(exact.P))
        for rest in itertools.product(exact.states, repeat=steps):
            path = (1, *rest)
            expected[path[-1]] += math.prod(exact.P[move] for move in itertools.pairwise(path))
        assert_allclose(exact.chain.distribution(1, steps), expected)
        assert_allclose(exact.chain.power(steps).loc[1], expected)
        assert_allclose(exact.chain.forecast(1, steps).loc[steps], expected)


def test_many_steps_agree_with_exact_powers(small_chains):
    for exact in small_chains[:15]:
        expected = np.linalg.matrix_power(exact.P, 37).astype(float)
        assert_allclose(exact.chain.power(37), expected, rtol=1e-12)
        assert_allclose(exact.chain.distribution(0, 37), expected[0], rtol=1e-12)


def test_stepping_through_a_long_corridor_is_binomial(queue):
    found = MarkovChain(queue(2000, 0.5, 0)).distribution(0, 40)
    assert_allclose(found, [math.comb(40, k) / 2**40 for k in range(2000)])


def test_no_steps_change_nothing():
    assert_array_equal(worlds.weather().power(0), np.eye(3))
    assert_array_equal(MarkovChain(np.eye(2)).distribution([0.25, 0.75], 999), [0.25, 0.75])


def test_astronomically_many_steps_neither_drift_nor_hang():
    assert_allclose(worlds.weather().distribution("rainy", 10**30), np.array([38, 21, 10]) / 69)
    cycle = MarkovChain(np.roll(np.eye(3), 1, axis=1))
    assert_array_equal(cycle.distribution(0, 10**30), [0, 1, 0])
    # The difference between the two states shrinks by 1 − 2e-18 a step.
    slow = MarkovChain([[1, 1e-18], [1e-18, 1]])
    assert slow.distribution(0, 10**18)[0] == pytest.approx((1 + math.exp(-2)) / 2)


@pytest.mark.parametrize(
    "start",
    [
        [0.5, 0, 0.5],
        np.array([0.5, 0, 0.5]),
        {"rainy": 0.5, "sunny": 0.5},
        pd.Series({"rainy": 0.5, "sunny": 0.5, "cloudy": 0}),
    ],
)
def test_forms_of_start(start):
    found = worlds.weather().distribution(start).to_dict()
    assert found == pytest.approx({"sunny": 0.5, "cloudy": 0.35, "rainy": 0.15})


def test_a_rounded_start_is_rescaled_with_a_notice():
    with pytest.warns(RoundingNotice, match="0.99"):
        assert_allclose(worlds.weather().distribution([0.33] * 3, 0), 1 / 3)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("suny", "Did you mean 'sunny'"),
        (0, "no state 0"),
        ({"snowy": 1}, "no state 'snowy'"),
        ((1, 0, 0), "tuple counts as one name"),
        ([1, 0], "2 entries, for 3 states"),
        ([[1, 0, 0]], "flat list"),
        (["sunny"], "flat list"),
        ([1000, 800, 0], "sums to 1800"),
        ([1.5, -0.5, 0], "'cloudy' probability -0.5"),
        ([1, 0, np.nan], "'rainy' probability nan"),
    ],
)
def test_a_bad_start(start, message):
    with pytest.raises(ModelError, match=message):
        worlds.weather().distribution(start)


@pytest.mark.parametrize("steps", [-1, 1.5, "2", None, True, np.nan, np.float64("inf"), 1j])
def test_a_bad_number_of_steps(steps):
    with pytest.raises(ModelError, match="`steps` must be a whole number"):
        worlds.weather().distribution("sunny", steps)


@pytest.mark.parametrize("steps", [2.0, np.int8(2), np.float64(2)])
def test_a_whole_number_of_any_type(steps):
    assert_allclose(worlds.tv_ratings().distribution([0.6, 0.4], steps), [0.45, 0.55])


@pytest.mark.parametrize(
    ("P", "expected"),
    [
        ([[0.7, 0.3], [0.2, 0.8]], [1, 0.5]),
        ([[0, 1], [1, 0]], [1, -1]),
        ([[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]], [1, 0.5, 0.5]),
        ([[0, 1, 0], [0, 0, 1], [1, 0, 0]], np.exp(2j * np.pi * np.array([0, 1, 2]) / 3)),
    ],
)
def test_eigenvalues_start_with_1_and_are_real_if_they_can_be(P, expected):
    found = MarkovChain(P).eigenvalues()
    assert_allclose(found, expected)
    assert np.iscomplexobj(found) == np.iscomplexobj(expected)
