"""The forms that a policy may take."""

import numpy as np
import pandas as pd
import pytest

from mdplib import MDP, ModelError, worlds


def one_step(actions):
    """In either state, the actions pay 1, 2, 4, … and end the episode."""
    rows = [(s, a, "end", 1, 2**n) for s in "ab" for n, a in enumerate(actions)]
    return MDP.from_outcomes(rows, 1, terminal="end")


@pytest.mark.parametrize(
    ("actions", "policy", "values"),
    [
        ("xy", "y", [2, 2]),
        ("xy", {"b": "y", "a": "x"}, [1, 2]),
        ("xy", pd.Series({"b": "y", "end": None, "a": "x"}), [1, 2]),
        ("xy", ["x", "y", None], [1, 2]),
        ("xy", lambda state: "x" if state == "a" else ("x", "y"), [1, 1.5]),
        ("xy", {"a": {"y": 0.75, "x": 0.25}, "b": {"x", "y"}}, [1.75, 1.5]),
        ("xy", [[0.25, 0.75], [1, 0], [0, 0]], [1.75, 1]),
        ("xy", pd.DataFrame([[0, 1], [0.75, 0.25]], ["b", "a"], ["y", "x"]), [1.75, 1]),
        ("xy", lambda _: np.array([0.25, 0.75]), [1.75, 1.75]),
        ([0, 1], np.array([1, 0, 0]), [2, 1]),
        ([0, 1], {"a": [0.0, 1.0], "b": (0, 1)}, [2, 1.5]),
        ([0, 1, 2], {"a": [0, 0, 1], "b": [0, 1, 2]}, [4, 7 / 3]),
        ([(0, 1), (1, 0)], [(1, 0), (0, 1), None], [2, 1]),
    ],
)
def test_every_form_of_policy(actions, policy, values):
    mdp = one_step(actions)
    assert mdp.evaluate(policy).values.tolist() == pytest.approx([*values, 0])
    assert mdp.under(policy).values().tolist() == pytest.approx([*values, 0])


@pytest.mark.parametrize(
    ("actions", "policy", "message"),
    [
        ("xy", {"a": "x"}, "what to do in 'b'"),
        ("xy", {"a": "x", "b": "z"}, "in 'b'.*no action 'z'"),
        ("xy", {"a": "x", "B": "x"}, "no state 'B'"),
        ("xy", ["x", "y"], "2 actions, for 3 states"),
        ("xy", [[0.5, 0.6], [1, 0], [0, 0]], "In 'a'.*sum to 1.1"),
        ("xy", [[2, -1], [1, 0], [0, 0]], "action 'y' in state 'a'"),
        ("xy", np.ones((2, 3)), "shape"),
        ([0, 1], {"a": [0, 1], "b": 0}, "probabilities or actions"),
    ],
)
def test_bad_policies(actions, policy, message):
    with pytest.raises(ModelError, match=message):
        one_step(actions).evaluate(policy)


def test_an_unavailable_action_is_refused():
    with pytest.raises(ModelError, match="'study' in state 'Facebook', where it is not available"):
        worlds.student_mdp().evaluate("study")


def test_policy_iteration_needs_a_deterministic_start():
    mdp = one_step("xy")
    with pytest.raises(ModelError, match="at random in 'a', 'b'"):
        mdp.policy_iteration(mdp.uniform_policy())


@pytest.mark.parametrize(("horizon", "message"), [(None, "steps left"), (3, "1 to 3")])
def test_a_policy_that_watches_the_clock_needs_its_horizon(horizon, message):
    forest = worlds.forest()
    with pytest.raises(ModelError, match=message):
        forest.evaluate(forest.solve(horizon=2).policy, horizon)


def test_a_backup_and_a_horizon_weigh_each_action_by_its_chance():
    mdp, mixed = one_step("xy"), {state: {"x": 0.25, "y": 0.75} for state in "ab"}
    assert mdp.backup(0, mixed)["a"] == 0.25 * 1 + 0.75 * 2
    assert mdp.evaluate(mixed, horizon=1).values["a"] == 0.25 * 1 + 0.75 * 2
