"""What is written reads back equal."""

import csv

import numpy as np
import pytest

from mdplib import (
    MDP,
    MarkovChain,
    ModelError,
    read_chain,
    read_mdp,
    worlds,
    write_chain,
    write_mdp,
)
from mdplib.files import writing

NAMES = [
    ["NA", "None", "01"],
    ["-1", "0", "1"],
    [2, -1, 0],
    [0, 1, 2],
    ["=x", "'=x", "@y"],
    ["'1", "1", "(0, 1)"],
    ["맑음", "비", "été"],
    [(1, 0), (0, -1), (0, 0)],
    ["a,b", 'c"d', "e;f"],
    ["a;b;c", "d\te", "f|g"],
    ["", " a", "a "],
    ["a", "A", "Total"],
    ["from", "to", "p"],
    ["0.5", "1,5", "50%"],
    ["a", "# b", "Note: c"],
    ["1,234", "1.234", "#"],
    ["state", "action", "reward"],
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "model.csv"


def assert_chain_returns(chain, file):
    write_chain(chain, file)
    back = read_chain(file)
    assert back.states == chain.states
    assert np.array_equal(back.to_numpy(), chain.to_numpy())


def assert_mdp_returns(mdp, file):
    write_mdp(mdp, file)
    back = read_mdp(file, mdp.gamma)
    assert (back.states, back.actions, back.terminal) == (mdp.states, mdp.actions, mdp.terminal)
    old, new = mdp.to_frame(), back.to_frame()
    assert new.drop(columns="probability").equals(old.drop(columns="probability"))
    assert np.allclose(new["probability"], old["probability"], rtol=1e-14, atol=0)
    assert back.start is mdp.start is None or back.start.equals(mdp.start)


@pytest.mark.parametrize("names", NAMES, ids=ascii)
def test_names(file, names, monkeypatch):
    chain = MarkovChain([[1 / 3, 1e-50, 2 / 3], [0, 0, 1], [0.5, 0, 0.5]], names)
    assert_chain_returns(chain, file)
    monkeypatch.setattr(writing, "LARGEST_MATRIX", 0)
    assert_chain_returns(chain, file)
    a, b, c = names
    rows = [(a, b, c, 0.25, -1), (a, b, c, 0.75, 1.234), (b, a, b, 1, 0, True), (b, c, a, 1, 1e-9)]
    assert_mdp_returns(MDP.from_outcomes(rows, 0.9, names, names, [c], start={a: 1}), file)


@pytest.mark.parametrize("name", ["cola", "daily_life", "student", "tv_ratings", "weather"])
def test_the_chains_of_the_course(file, name):
    assert_chain_returns(getattr(worlds, name)(), file)


@pytest.mark.parametrize(
    "name", ["forest", "four_by_three", "gambler", "student_mdp", "trap_grid", "two_corners"]
)
def test_the_mdps_of_the_course(file, name):
    assert_mdp_returns(getattr(worlds, name)(), file)


@pytest.mark.parametrize("P", [[[1]], [[0, 1], [1, 0]], [[1, 0], [1, 0]], np.eye(3)[[2, 0, 1]]])
def test_tiny_chains(file, P):
    assert_chain_returns(MarkovChain(P), file)


def test_what_no_outcome_mentions(file):
    rows = [("b", "stay", "b", 1, 0), ("c", "go", "b", 1, 2)]
    states, actions = ["over", "c", "b", "lost"], ["never", "stay", "go"]
    start = {"over": 0.25, "b": 0.75}
    assert_mdp_returns(MDP.from_outcomes(rows, 1, states, actions, ["over", "lost"], start), file)


def test_no_cell_is_a_formula(file):
    write_mdp(MDP.from_outcomes([("=a", "+b", "@c", 1, -2)], 0.9, terminal="@c"), file)
    row = list(csv.reader(file.read_text("utf-8-sig").splitlines()))[1]
    assert row == ["'=a", "'+b", "'@c", "1.0", "-2.0", "True"]


def test_mixed_names_come_back_as_text(file):
    write_chain(MarkovChain(np.eye(4), [-1, "end", ("a", 1), None]), file)
    assert read_chain(file).states == ["-1", "end", "('a', 1)", "None"]


@pytest.mark.parametrize(
    ("names", "message"),
    [([1, "1"], "both be written"), (["a", "b\nc"], "one line"), (["a", "\ud800"], "be written")],
    ids=range(3),
)
def test_a_failure_leaves_the_old_file(file, names, message):
    file.write_text("old")
    with pytest.raises(ModelError, match=message):
        write_chain(MarkovChain(np.eye(2), names), file)
    assert [path.read_text() for path in file.parent.iterdir()] == ["old"]


def test_wrong_calls(file):
    with pytest.raises(ModelError, match="cannot be written"):
        write_chain(worlds.weather(), file / "inside.csv")
    with pytest.raises(ModelError, match="writes CSV"):
        write_chain(worlds.weather(), file.with_suffix(".xlsx"))
    with pytest.raises(ModelError, match="write_mdp"):
        write_mdp(worlds.weather(), file)
