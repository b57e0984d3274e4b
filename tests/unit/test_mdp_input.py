"""An MDP as people write it: read rightly, or refused with the place named."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from mdplib import MDP, ModelError, RoundingNotice

P = np.array([[[0, 1, 0], [0, 0, 1]], [[0, 0, 1], [0.5, 0, 0.5]], [[0, 0, 1], [0, 0, 1]]])
R = np.array([[1, 2], [4, -4], [0, 0]])
R3 = np.repeat(R[:, :, None], 3, axis=2)
VALUES = [3, 4, 0]
ROWS = [
    ("a", "x", "b", 1, 1),
    ("a", "y", "c", 1, 2),
    ("b", "x", "c", 1, 4),
    ("b", "y", "a", 0.5, -4),
    ("b", "y", "c", 0.5, -4),
]
TABLE = pd.DataFrame(ROWS, columns=["State", "action", "next_state", "probability", "reward"])


def build(**changes):
    usual = {"P": P, "R": R, "states": [*"abc"], "actions": [*"xy"], "terminal": "c"}
    return MDP(gamma=0.5, **usual | changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"P": P.tolist(), "R": R.tolist()},
        {"P": sparse.dok_array(P.reshape(6, 3))},
        {"P": sparse.coo_array(P)},
        {"R": R3},
        {"R": sparse.csr_matrix(R)},
        {"R": sparse.csr_array(R3.reshape(6, 3))},
        {"R": sparse.coo_array(R3)},
        {"R": {"b": 3.25, "a": 1}},
        {"R": pd.DataFrame(R, [*"abc"], [*"xy"]).iloc[::-1, ::-1]},
        {"R": [[1, np.nan], [4, -np.inf], [0, 0]], "available": [[True, False]] * 3},
        {"states": None, "actions": None, "terminal": 2},
        {"states": [2, 1, 0], "terminal": [0]},
        {"states": ["맑음", None, (1, 2)], "terminal": (1, 2)},
        {"states": [(0, 0), (0, 1), (1, 1)], "actions": [(0, 1), (1, 0)], "terminal": (1, 1)},
    ],
)
def test_every_form_of_array(changes):
    mdp = build(**changes)
    solution = mdp.solve()
    assert solution.values.tolist() == pytest.approx(VALUES)
    assert mdp.evaluate(solution.policy).values.tolist() == pytest.approx(VALUES)
    again = MDP.from_outcomes(mdp.to_frame(), 0.5, mdp.states)
    assert again.solve().values.tolist() == pytest.approx(VALUES)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"P": P.swapaxes(0, 1)}, "swapaxes"),
        ({"P": P * 1.1}, "action 'x' in state 'a' sum to 1.1"),
        ({"P": np.where(P == 0.5, np.nan, P)}, "action 'y' in state 'b'"),
        ({"P": pd.DataFrame(P.reshape(6, 3))}, "from_outcomes"),
        ({"R": R.T}, "R has shape"),
        ({"R": sparse.coo_array(np.ones((2, 2, 3)))}, "R has shape"),
        ({"R": [1, 2, 3]}, "terminal state 'c'"),
        ({"R": [[1, np.nan], [0, 0], [0, 0]]}, "action 'y' in state 'a'"),
        ({"states": [*"ab"]}, "3 states"),
        ({"actions": ["x", None]}, "no name"),
        ({"terminal": "C"}, "no state 'C'"),
        ({"states": None, "terminal": [0, 0, 1]}, "a flag for each state"),
        ({"available": [[1, 1], [0, 0], [1, 1]]}, "no action in 'b'"),
        ({"available": [True, False]}, "shape"),
        ({"start": [1, 1, 0]}, "sums to 2"),
    ],
)
def test_bad_arrays(changes, message):
    with pytest.raises(ModelError, match=message):
        build(**changes)


@pytest.mark.parametrize("rows", [ROWS, TABLE, TABLE.iloc[:, ::-1], pd.DataFrame(ROWS)])
def test_every_form_of_rows(rows):
    assert MDP.from_outcomes(rows, 0.5, terminal="c").solve().values.tolist() == VALUES


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no outcomes"),
        ([*ROWS, ("a", "x", "b", 1)], "Row 5"),
        ([*ROWS, ("a", "z", "b", "1", 0)], "probability in row 5"),
        ([*ROWS, ("a", "z", "b", 1, 0, "no")], "`ends` in row 5"),
        ([*ROWS, ("a", "z", "b", 1, 0, pd.NA)], "`ends` in row 5"),
        ([*ROWS, ("a", "z", "bb", 1, 0)], "no action in 'bb'"),
        ([*ROWS, (["a"], "z", "b", 1, 0)], "cannot be the name"),
        (ROWS[:-1], "action 'y' in state 'b' sum to 0.5"),
        (TABLE.set_axis(["action", "state", "to", "p", "r"], axis=1), "The columns are"),
    ],
)
def test_bad_rows(rows, message):
    with pytest.raises(ModelError, match=message):
        MDP.from_outcomes(rows, 0.5, terminal="c")


def test_rounded_probabilities_are_rescaled_with_a_notice():
    with pytest.warns(RoundingNotice, match="action 0 in state 0"):
        mdp = MDP.from_outcomes([(0, 0, 0, 0.33, reward) for reward in (0, 1, 2)], 0.5)
    assert mdp.solve().values[0] == pytest.approx(2)


def test_a_model_shares_nothing_with_its_caller():
    given = sparse.csr_array(P.reshape(6, 3)), R.astype(float), np.array([1.0, 0, 0])
    mdp = build(P=given[0], R=given[1], start=given[2])
    solution = mdp.solve()
    for array in given[0].data, *given[1:], *mdp.to_numpy():
        array[:] = 7
    for table in solution.values, mdp.rewards, mdp.start, mdp.available:
        table.iloc[0] = table.iloc[2]
    assert mdp.solve().values.tolist() == VALUES
    assert solution.q.loc["a", "x"] == 3
    assert mdp.start.tolist() == [1, 0, 0]


def test_models_and_results_can_be_pickled():
    mdp, solution = pickle.loads(pickle.dumps((build(), build().solve())))
    assert mdp.solve().values.tolist() == solution.values.tolist() == VALUES
