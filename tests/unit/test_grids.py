"""Grids from text."""

import numpy as np
import pytest

from mdplib import ModelError, gridworld


@pytest.mark.parametrize("layout", ["S#G\n..X", "\n  S # G\r\n  . . X\n", ["S#G", "..X"]])
def test_every_form_of_layout(layout):
    grid = gridworld(layout)
    assert grid.states == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert grid.terminal == [(0, 2), (1, 2)]
    assert grid.start[0, 0] == 1


def test_a_slip_goes_sideways_and_a_wall_keeps_you_in_place():
    grid = gridworld([".G.", "#SX"], slip=0.5)
    assert grid.outcomes((1, 1), "up") == [
        ((0, 1), 0.5, 10),
        ((1, 1), 0.25, -0.1),
        ((1, 2), 0.25, -10),
    ]


def test_a_walled_off_pocket_has_a_value_only_if_steps_are_free():
    assert gridworld("SG#.", gamma=1, step=0).solve().values.tolist() == [10, 0, 0]
    with pytest.raises(ModelError, match=r"\(0, 3\) never ends"):
        gridworld("SG#.", gamma=1).solve()


@pytest.mark.parametrize(
    ("layout", "rules", "message"),
    [
        ("S.\n.g", {}, r"Cell \(1, 1\) is 'g'"),
        ("S..\n.G", {}, "Row 1 has 2 cells"),
        ("##", {}, "no cell"),
        ([["S", "G"]], {}, "as text"),
        ("SG", {"slip": 20}, "`slip` is a probability"),
        ("SG", {"step": np.nan}, "`step`"),
    ],
)
def test_bad_grids(layout, rules, message):
    with pytest.raises(ModelError, match=message):
        gridworld(layout, **rules)


def test_only_an_episode_is_drawn_as_one():
    with pytest.raises(ModelError, match="`episode` returns"):
        gridworld("SG").draw_episode([(0, 0), (0, 1)])


def test_a_space_is_never_taken_for_nothing_where_it_could_be_a_cell():
    assert gridworld("S . G").layout == ("S.G",)
    with pytest.raises(ModelError, match=r"Cell \(0, 1\) is ' '"):
        gridworld("S  G")
