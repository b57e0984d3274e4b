"""Hitting times, hitting probabilities and the fundamental matrix."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mdplib import AccuracyError, MarkovChain, ModelError, worlds


def test_daily_life_steps_to_sleep():
    chain, expected = worlds.daily_life(), [14.493827, 2.074074, 3.580247, 16.160494, 0]
    assert_allclose(chain.hitting_times("sleep"), expected, atol=5e-7)
    assert_allclose(chain.absorption_times(), expected, atol=5e-7)
    assert_allclose(chain.fundamental_matrix().sum(axis=1), expected[:-1], atol=5e-7)


def test_the_student_ends_asleep():
    start = [0.153, 0.142, 0.141, 0.141, 0.141, 0.141, 0.141]
    assert_allclose(worlds.student().limit(start), [0, 0, 0, 0, 0, 0, 1])


def test_the_drunkards_walk(queue):
    chances = [0, 0.5, 0.5, 0.5, 0]
    chain = MarkovChain(queue(5, chances, chances), ["home", 1, 2, 3, "bar"])
    assert_allclose(chain.fundamental_matrix(), [[1.5, 1, 0.5], [1, 2, 1], [0.5, 1, 1.5]])
    assert chain.fundamental_matrix().index.tolist() == [1, 2, 3]
    assert_allclose(chain.absorption_times(), [0, 3, 4, 3, 0])
    assert_allclose(chain.absorption_probabilities()["bar"], [0, 0.25, 0.5, 0.75, 1])
    assert_array_equal(chain.hitting_times("bar"), [np.inf] * 4 + [0])


@pytest.mark.parametrize("target", [[0], [2], [0, 1]])
def test_hitting_agrees_with_exact_fractions(small_chains, stiff_chains, target):
    for exact in small_chains + stiff_chains:
        chances = exact.hitting_probabilities(target).astype(float)
        assert_allclose(exact.chain.hitting_probabilities(target), chances, rtol=1e-12)
        assert_allclose(exact.chain.hitting_times(target), exact.hitting_times(target), rtol=1e-12)


def test_absorption_agrees_with_exact_fractions(small_chains, stiff_chains):
    for exact in small_chains + stiff_chains:
        chain, visits = exact.chain, exact.visits(exact.transient).astype(float)
        assert_allclose(chain.fundamental_matrix(), visits, rtol=1e-12)
        assert_allclose(chain.absorption_times()[exact.transient], visits.sum(axis=1), rtol=1e-12)
        ends = chain.absorption_probabilities()
        assert ends.columns.tolist() == [members[0] for members in exact.closed]
        for members in exact.closed:
            expected = exact.hitting_probabilities(members).astype(float)
            assert_allclose(ends[members[0]], expected, rtol=1e-12)


@pytest.mark.parametrize("leak", [1e-18, 1e-50, 1e-300])
def test_a_faint_leak_is_not_rounded_away(leak):
    assert_allclose(MarkovChain([[1, leak], [0, 1]]).hitting_times(1), [1 / leak, 0])
    chain = MarkovChain([[0, 1, leak], [0, 1, 0], [0, 0, 1]])
    assert chain.hitting_times(1)[0] == np.inf
    assert_allclose(chain.hitting_probabilities(2), [leak, 0, 1])


def test_what_follows_the_target_does_not_matter():
    chain = MarkovChain([[0, 1, 0], [0, 0, 1], [0, 0, 1]])
    assert_array_equal(chain.hitting_times(1), [1, 0, np.inf])


@pytest.mark.parametrize("several", [list, set, frozenset, np.array, iter])
def test_forms_of_target(queue, several):
    assert_allclose(MarkovChain(queue(4, 0.5, 0.5)).hitting_times(several([0, 3])), [0, 2, 2, 0])


@pytest.mark.parametrize(
    ("target", "message"),
    [([], "empty"), (["sunny", "snowy"], "no state 'snowy'"), (("sunny", "rainy"), "use a list")],
)
def test_a_bad_target(target, message):
    with pytest.raises(ModelError, match=message):
        worlds.weather().hitting_times(target)


@pytest.mark.parametrize("size", [200, 5000])
def test_a_sole_end_is_certain_even_when_its_time_overflows(queue, size):
    chain = MarkovChain(queue(size, np.r_[0, np.full(size - 1, 0.9)], 0.001))
    assert_array_equal(chain.hitting_probabilities(0), 1)
    assert_array_equal(chain.absorption_probabilities(), 1)
    assert chain.limit(size - 1)[0] == 1
    with pytest.raises(AccuracyError, match="1e308"):
        chain.hitting_times(0)


@pytest.mark.parametrize(
    ("half", "outward", "fits"),
    [(100, 1e-3, True), (1000, 0.25, True), (100, 3e-4, False), (2000, 0.25, False)],
)
def test_a_deep_trap_between_two_ends_is_solved_or_refused(queue, half, outward, fits):
    up = np.r_[0, np.full(half - 1, 0.5), np.full(half, outward)]
    chain = MarkovChain(queue(2 * half, up, up[::-1]))
    try:
        chance = chain.hitting_probabilities(0)[half]
    except AccuracyError:
        assert not fits
    else:
        assert chance == pytest.approx(0.5, rel=1e-10)  # by symmetry
