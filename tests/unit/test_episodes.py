"""Sampled episodes: true to the model, and repeatable."""

from fractions import Fraction

import numpy as np
import pytest

from mdplib import MDP, ModelError, discounted_returns, worlds
from mdplib.numerics import compiled

GRID = worlds.trap_grid(slip=0.2)
WANDER = GRID.uniform_policy()


def test_mean_returns_agree_with_exact_values(tiny_mdps):
    for exact in tiny_mdps(20, Fraction(1, 2)):
        policy, (values, _) = next(iter(exact.policies.items()))
        returns = exact.mdp.sample_returns(list(policy), 300, start=0, seed=0)
        assert abs(returns.mean() - values[0]) < 4 * returns.std() / 300**0.5 + 1e-9


def test_an_episode_is_a_path_that_earns_the_first_return():
    episode = GRID.episode(WANDER, seed=3)
    for state, action, reward, after in episode.itertuples(index=False):
        assert (after, reward) in [(to, paid) for to, _, paid in GRID.outcomes(state, action)]
    assert episode["state"].tolist() == [(0, 0), *episode["next state"][:-1]]
    first = GRID.sample_returns(WANDER, 1, seed=3)[0]
    assert discounted_returns(episode["reward"], 0.9)[0] == pytest.approx(first)


def test_longer_runs_begin_with_shorter_ones():
    short, long = (GRID.sample_returns(WANDER, n, [1 / 16] * 16, seed=1) for n in (40, 400))
    assert short.tolist() == long[:40].tolist()
    short, long = (worlds.ice_cream_stall().episode("sunny", n, seed=1) for n in (300, 2000))
    assert short.equals(long[:300])


def test_compiling_changes_nothing(monkeypatch):
    plain = GRID.sample_returns(WANDER, 200, seed=1)
    monkeypatch.setattr(compiled, "WORTH_COMPILING", 0)
    assert GRID.sample_returns(WANDER, 200, seed=1).tolist() == plain.tolist()


def test_one_next_state_may_pay_two_rewards():
    mdp = MDP.from_outcomes([(0, 0, 0, 0.5, -1, True), (0, 0, 0, 0.5, -100, True)], 1, start=0)
    assert set(mdp.sample_returns(0, 50, seed=0)) == {-1, -100}


def test_an_episode_from_a_terminal_state_is_empty():
    assert GRID.episode(WANDER, start=(3, 3)).empty


def test_an_endless_episode_needs_a_horizon():
    with pytest.raises(ModelError, match=r"\(0, 0\) never ends"):
        worlds.trap_grid().episode("up")


@pytest.mark.parametrize("seed", [-1, 1.5, "one", np.ones((2, 2))])
def test_bad_seeds(seed):
    with pytest.raises(ModelError, match="`seed`"):
        GRID.episode(WANDER, seed=seed)
