"""The three ways of solving, on chains whose answers are known in closed form."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from mdplib import AccuracyError, MarkovChain, ModelError
from mdplib.numerics import elimination, transient

MILLION = 10**6


def shuffles(size, seed):
    """An average of permutations: well mixed, not reversible, and uniform in the long run."""
    rng, identity = np.random.default_rng(seed), sparse.eye_array(size, format="csr")
    return sum(identity[rng.permutation(size)] for _ in range(8)) / 8


def random_chain(size, seed):
    rng = np.random.default_rng(seed)
    chances, targets = rng.dirichlet(np.ones(10), size), rng.integers(size, size=10 * size)
    return sparse.csr_array((chances.ravel(), targets, 10 * np.arange(size + 1)), (size, size))


def geometric(size, up, down):
    """A queue's stationary distribution, by detailed balance."""
    weights = (min(up, down) / max(up, down)) ** np.arange(size)
    return (weights if up < down else weights[::-1]) / weights.sum()


@pytest.fixture
def iteration_only(monkeypatch):
    monkeypatch.setattr(transient, "_eliminate", lambda *args, **kwargs: None)


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("columns", [(), (3,)])
@pytest.mark.parametrize("route", ["dense", "sparse", "iteration", "around a hub"])
def test_every_route_agrees_with_numpy(route, columns, left):
    rng, size = np.random.default_rng(0), 700
    exits = rng.random(size) * (rng.random(size) < 0.1)
    Q = sparse.diags_array(1 - exits) @ random_chain(size, 0)
    b = rng.random((size, *columns))
    moves, table = elimination.without_loops(Q), b.reshape(size, -1)
    found = {
        "dense": lambda: elimination.solve_dense(Q, exits, b, left),
        "sparse": lambda: elimination.solve_sparse(Q, exits, b, left, room=size**2),
        "iteration": lambda: transient._iterate(moves, exits, table, left, hubs=0),
        "around a hub": lambda: transient._iterate_around(5, moves, exits, table, left, hubs=0),
    }[route]()
    A = np.eye(size) - Q.toarray()
    assert_allclose(found.reshape(b.shape), np.linalg.solve(A.T if left else A, b), rtol=1e-10)


@pytest.mark.parametrize("size", [250, 20_000])
@pytest.mark.parametrize(("slow", "fast"), [(0.3, 0.5), (0.001, 0.9), (1e-20, 0.5), (0.5, 0.5)])
@pytest.mark.parametrize("upward", [False, True])
def test_queues_that_drift_either_way(queue, size, slow, fast, upward):
    up, down = (fast, slow) if upward else (slow, fast)
    chain = MarkovChain(queue(size, up, down))
    assert_allclose(chain.stationary(), geometric(size, up, down), rtol=1e-10, atol=1e-290)
    # One step with the drift takes t = (1 + slow × the t of the state behind) / fast.
    each = np.cumsum((slow / fast) ** np.arange(size - 1)) / fast
    expected = np.r_[0, np.cumsum(each[::-1])]
    found = chain.hitting_times(size - 1)[::-1] if upward else chain.hitting_times(0)
    assert_allclose(found, expected, rtol=1e-10)


def test_a_queue_with_its_states_in_any_order(queue):
    order = np.random.default_rng(0).permutation(5000)
    chain = MarkovChain(queue(5000, 0.5, 0.3)[order][:, order])
    assert_allclose(chain.stationary(), geometric(5000, 0.5, 0.3)[order], rtol=1e-10, atol=1e-290)


@pytest.mark.parametrize("size", [250, 5000])
def test_the_gamblers_tiny_chances(queue, size):
    playing = np.r_[0, np.ones(size - 2), 0]
    chain = MarkovChain(queue(size, playing / 3, playing * 2 / 3))
    expected = [(2**k - 1) / (2 ** (size - 1) - 1) for k in range(size)]
    assert_allclose(chain.hitting_probabilities(size - 1), expected, rtol=1e-10, atol=1e-290)
    assert_allclose(chain.absorption_probabilities()[size - 1], expected, rtol=1e-10, atol=1e-290)


@pytest.mark.parametrize(("up", "down"), [(0.5, 0.5), (0.6, 0.3), (1e-4, 0.9)])
def test_a_grid_is_a_product_of_two_queues(queue, up, down):
    chain = MarkovChain(sparse.kronsum(queue(70, up, down), queue(70, up, down)) / 2)
    line = geometric(70, up, down)
    assert_allclose(chain.stationary(), np.kron(line, line), rtol=1e-9, atol=1e-290)


def test_steps_to_the_edge_of_a_grid(queue):
    chain = MarkovChain(sparse.kronsum(queue(70, 0.5, 0.5), queue(70, 0.5, 0.5)) / 2)
    row = np.arange(70 * 70) // 70
    assert_allclose(chain.hitting_times(range(70)), 2 * row * (139 - row), rtol=1e-9)


def test_a_dense_chain_in_detailed_balance():
    weights = np.random.default_rng(0).random((600, 600)) ** 4
    weights += weights.T
    chain = MarkovChain(weights / weights.sum(axis=1, keepdims=True))
    assert_allclose(chain.stationary(), weights.sum(axis=1) / weights.sum(), rtol=1e-12)


def test_a_well_mixed_chain_and_its_rarest_state(iteration_only):
    P, mu = random_chain(30_000, 0), np.full(30_000, 1 / 30_000)
    for _ in range(150):
        mu = mu @ P
    chain = MarkovChain(P)
    assert_allclose(chain.stationary(), mu, rtol=1e-8)
    for state in mu.argmax(), np.where(mu > 0, mu, 1).argmin():
        # Kac's lemma: the mean time to return to a state is 1 over its stationary probability.
        steps = 1 + P[[state]] @ chain.hitting_times(state).to_numpy()
        assert_allclose(steps, 1 / mu[state], rtol=1e-8)


@pytest.mark.parametrize("link", [1e-6, 1e-18, 1e-50])
@pytest.mark.parametrize("blocks", [2, 3])
def test_large_blocks_that_are_nearly_separate(iteration_only, link, blocks):
    size = 2000
    P = sparse.block_diag([shuffles(size, seed) / 2 for seed in range(blocks)], format="lil")
    for gate in range(size, blocks * size, size):
        P[gate - 1, gate], P[gate, gate - 1] = link, 3 * link
    chain = MarkovChain(P + sparse.diags_array(1 - P.tocsr().sum(axis=1)))
    assert_allclose(chain.stationary(), np.repeat(geometric(blocks, 1, 3), size) / size, rtol=1e-8)
    # It takes 1 / link visits to the gate to cross, and `size` steps for each.
    assert_allclose(chain.hitting_times(size)[size - 1], size / link, rtol=1e-8)


def test_a_chain_too_tangled_for_the_room_is_refused(queue, monkeypatch):
    monkeypatch.setattr(transient, "MOST_ARROWS", 1000)
    monkeypatch.setattr(transient, "_is_narrow", lambda _: False)
    chain = MarkovChain(sparse.kronsum(queue(150, 0.5, 0.5), queue(150, 0.5, 0.5)) / 2)
    with pytest.raises(AccuracyError, match="too tangled"):
        chain.hitting_times(0)


def test_a_million_states_are_checked_shown_and_solved_in_little_memory(queue):
    P = queue(MILLION, 0.3, 0.5)
    tracemalloc.start()
    try:
        chain = MarkovChain(P)
        assert "1,000,000 states" in chain._repr_mimebundle_()["text/plain"]
        assert "999,992 more" in repr(chain)
        assert chain.period == 1
        assert_allclose(chain.distribution(0, 2)[:3], [0.64, 0.27, 0.09])
        assert_allclose(chain.stationary()[:1000], 0.4 * 0.6 ** np.arange(1000), rtol=1e-10)
        assert_allclose(chain.hitting_times(0)[:1000], 5 * np.arange(1000), rtol=1e-10)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1000 * MILLION
    assert np.abs(np.diff(chain.simulate(1000, 500_000, seed=0))).max() == 1


def test_a_million_states_refuse_to_become_a_table():
    chain = MarkovChain(sparse.eye_array(MILLION))
    for ask in (
        chain.to_frame,
        chain.eigenvalues,
        chain.stationary_distributions,
        chain.absorption_probabilities,
        lambda: chain.power(2),
        lambda: chain.forecast(0, 1000),
    ):
        with pytest.raises(ModelError, match="the limit is"):
            ask()
    with pytest.raises(ModelError, match="1,000,000 recurrent classes") as caught:
        chain.stationary()
    assert len(str(caught.value)) < 400
    assert chain.limit(7)[7] == 1


def test_a_bad_row_among_a_million_is_named(queue):
    P = queue(MILLION, 0.3, 0.5)
    P[765_432, 765_433] = 0.4
    with pytest.raises(ModelError, match=r"out of 765432 sum to 1\.1"):
        MarkovChain(P)


def test_a_long_way_into_a_long_cycle_does_not_exhaust_memory():
    targets = np.r_[1:MILLION, MILLION // 2]
    chain = MarkovChain(sparse.eye_array(MILLION, format="csr")[targets])
    with pytest.raises(ModelError, match="period 500,000"):
        chain.limit(0)
