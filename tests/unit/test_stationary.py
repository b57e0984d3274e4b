"""Stationary distributions and limits."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from mdplib import AccuracyError, MarkovChain, ModelError, worlds


@pytest.mark.parametrize(
    ("chain", "shares"),
    [
        (worlds.weather(), [38, 21, 10]),
        (worlds.wet_weather(), [21, 13, 12]),
        (worlds.cola(), [1080, 720]),
        (worlds.tv_ratings(), [4, 6]),
        (MarkovChain([[0.5, 0.5], [0.2, 0.8]]), [2, 5]),
        (MarkovChain([[1]]), [1]),
    ],
)
def test_the_course_figures(chain, shares):
    expected = np.array(shares) / sum(shares)
    assert_allclose(chain.stationary(), expected, rtol=1e-14)
    assert_allclose(chain.limit(chain.states[-1]), expected, rtol=1e-14)


def test_several_classes_are_named_and_each_has_a_distribution():
    chain = MarkovChain(np.eye(2), ["left", "right"])
    with pytest.raises(ModelError, match=r"\['left'\], \['right'\]"):
        chain.stationary()
    assert_array_equal(chain.stationary_distributions(), np.eye(2))
    assert_allclose(chain.limit([0.3, 0.7]), [0.3, 0.7])


@pytest.mark.parametrize("size", [2, 3, 7, 400])
def test_a_cycle_is_uniform_and_real_but_has_no_limit(size):
    chain = MarkovChain(np.roll(np.eye(size), 1, axis=1))
    assert chain.stationary().dtype == float
    assert_allclose(chain.stationary(), 1 / size)
    assert_allclose(chain.limit(np.full(size, 1 / size)), 1 / size)
    with pytest.raises(ModelError, match=f"no limit.*period {size} "):
        chain.limit(0)


def test_stationary_distributions_agree_with_exact_fractions(small_chains, stiff_chains):
    for exact in small_chains + stiff_chains:
        found = exact.chain.stationary_distributions()
        assert found.index.tolist() == [exact.classes.index(c) for c in exact.closed]
        assert_allclose(found, [exact.stationary(c) for c in exact.closed], rtol=1e-12)


@pytest.mark.parametrize("link", [1e-18, 1e-50, 1e-250])
@pytest.mark.parametrize("back", [3e-18, 1e-50, 0.01])
@pytest.mark.parametrize("size", [2, 40])
def test_faint_links_between_blocks_keep_their_accuracy(link, back, size):
    P = np.kron(np.eye(2), np.full((size, size), 1 / size))
    P[0, -1], P[-1, 0] = link, back
    P[-1, -1] -= back
    # The flows across the one bridge balance, and each block is uniform.
    expected = np.repeat([back, link], size) / (size * (link + back))
    assert_allclose(MarkovChain(P).stationary(), expected, rtol=1e-12)


def test_one_lopsided_class_does_not_cost_another_its_small_masses(queue):
    lopsided = queue(100, 0.5, 0.0005).tolil()
    lopsided[1, :3] = [[0.6, 0, 0.4]]  # so that the rarest end looks the busiest
    lopsided[0, :2] = [[0.99, 0.01]]
    chain = MarkovChain(sparse.block_diag([lopsided, [[1, 1e-100], [1, 0]]]))
    assert_allclose(chain.stationary_distributions().iloc[1, -2:], [1, 1e-100])


@pytest.mark.parametrize(
    ("half", "inward", "fits"),
    [(100, 1e-3, True), (1000, 0.25, True), (100, 3e-4, False), (2000, 0.25, False)],
)
def test_two_deep_wells_are_solved_or_refused(queue, half, inward, fits):
    up = np.repeat([inward, 0.5], half)
    try:
        mu = MarkovChain(queue(2 * half, up, up[::-1])).stationary()
    except AccuracyError:
        assert not fits
    else:
        assert mu[:half].sum() == pytest.approx(0.5, rel=1e-10)  # by symmetry


def test_a_narrow_deep_well_outweighs_a_wide_shallow_one(queue):
    # A climb of 2**300 out of the left well, then a fall of 5e9**60 into the right one.
    up, down = np.repeat([0.25, 0.5], [300, 60]), np.repeat([0.5, 1e-10], [300, 60])
    down[-1] = 0.5
    up[0], down[1] = 0.01, 0.7  # so that the left end looks the busiest
    assert_allclose(MarkovChain(queue(360, up, down)).stationary()[-2:], 0.5)


def test_a_transient_state_can_even_out_a_cycle():
    def chain(first, second):
        return MarkovChain(
            {
                "start": {"a": first, "wait": second},
                "wait": {"a": 1},
                "a": {"b": 1},
                "b": {"a": 1},
            }
        )

    assert_allclose(chain(0.5, 0.5).limit("start"), [0, 0, 0.5, 0.5])
    with pytest.raises(ModelError, match=r"\['a', 'b'\] with period 2"):
        chain(0.5001, 0.4999).limit("start")


def test_a_cycle_that_is_never_reached_does_not_matter():
    assert_array_equal(MarkovChain([[0, 1, 0], [1, 0, 0], [0, 0, 1]]).limit(2), [0, 0, 1])


def fed_cycles():
    """Three transient states that feed a two-cycle, a three-cycle and an absorbing state."""
    rng = np.random.default_rng(0)
    for _ in range(150):
        P = np.zeros((9, 9))
        P[range(3, 9), [4, 3, 6, 7, 5, 8]] = 1
        ends = [[3, 4], [5, 6, 7], [3, 4, 8], range(3, 9)][rng.integers(4)]
        for state in range(3):
            P[state, rng.choice(ends, rng.integers(1, len(ends) + 1), replace=False)] = 1
            P[state, rng.integers(3)] = rng.integers(2)
        yield P / P.sum(axis=1, keepdims=True)


def test_limits_agree_with_running_the_chain(small_chains):
    settled = []
    for P in itertools.chain(fed_cycles(), (exact.P.astype(float) for exact in small_chains)):
        chain, late = MarkovChain(P), np.linalg.matrix_power(P, 2**16)[0]
        settled.append(np.allclose(late @ P, late, rtol=0, atol=1e-9))
        if settled[-1]:
            assert_allclose(chain.limit(0), late, atol=1e-9)
        else:
            with pytest.raises(ModelError, match="no limit"):
                chain.limit(0)
    assert 20 < sum(settled[:150]) < 130  # both kinds were tried
