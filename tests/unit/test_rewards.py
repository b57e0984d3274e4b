"""Reward processes, and the forms that rewards, values and γ may take."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from mdplib import MRP, MarkovChain, ModelError, discounted_returns

JOB = MarkovChain([[0.5, 0.5], [0, 1]], ["hired", "fired"])


def test_equal_rewards_everywhere():
    assert MRP(np.eye(3), 1, 0.9).values().tolist() == pytest.approx([10] * 3)


@pytest.mark.parametrize(
    "rewards",
    [
        [3, 0],
        {"hired": 3},
        pd.Series({"fired": 0, "hired": 3}),
        [[2, 4], [9, 0]],
        {"hired": {"fired": 6}},
        sparse.dok_array(np.array([[2, 4], [0, 0]])),
        pd.DataFrame([[0, 9], [4, 2]], ["fired", "hired"], ["fired", "hired"]),
    ],
)
def test_every_form_of_reward(rewards):
    mrp = MRP(JOB, rewards, gamma=1)
    assert mrp.values().to_dict() == {"hired": 6, "fired": 0}
    assert mrp.values(horizon=2)["hired"] == 4.5
    assert mrp.terminal == ["fired"]


@pytest.mark.parametrize(
    ("rewards", "message"),
    [
        ([1, 2, 3], "3 rewards, for 2 states"),
        ([1, np.nan], "'fired' is nan"),
        (["1", "2"], "list of numbers"),
        ({"hierd": 1}, "Did you mean 'hired'"),
        ({"hired": {"fired": [1]}}, "out of 'hired'"),
        ([[0, np.inf], [0, 0]], "from 'hired' to 'fired'"),
        (np.ones((2, 3)), "shape"),
        (sparse.eye_array(2) * 1j, "list of numbers"),
    ],
)
def test_bad_rewards(rewards, message):
    with pytest.raises(ModelError, match=message):
        MRP(JOB, rewards, 0.9)


@pytest.mark.parametrize("gamma", [-0.1, 1.1, np.nan, "0.9", None, True, [0.9], 10**400])
def test_bad_gamma(gamma):
    with pytest.raises(ModelError, match="from 0 to 1"):
        discounted_returns([1], gamma)


def test_another_gamma_leaves_the_first_model_alone():
    mrp = MRP(JOB, [3, 0], gamma=1)
    values = [model.values()["hired"] for model in (mrp, mrp.with_gamma(0), mrp)]
    assert values == [6, 3, 6]


def test_a_terminal_state_is_worth_nothing_whatever_the_guess():
    assert MRP(JOB, [3, 0], gamma=1).backup(10).tolist() == [8, 0]
