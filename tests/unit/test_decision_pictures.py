"""The pictures of rewards and decisions say what the numbers say."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from mdplib import MDP, MRP, draw, gridworld, worlds
from mdplib.draw.palette import BLUE, INK, LOSS


def elements(picture, tag):
    return list(ElementTree.fromstring(picture.to_svg()).iterfind(f".//{{*}}{tag}"))


def words(picture):
    return ["".join(element.itertext()) for element in elements(picture, "text")]


def test_a_backup_writes_out_each_kind_of_equation():
    student = worlds.student_mdp()
    assert "v(C3) = max {10, 9.4} = 10" in words(student.draw_backup("C3"))
    averaged = student.draw_backup("C3", {"C1": 5}, student.uniform_policy())
    assert "v(C3) ← 0.5 × 10 + 0.5 × 2 = 6" in words(averaged)
    rainy = worlds.ice_cream_stall().draw_backup("rainy", [10, 0, -2])
    assert "v(rainy) ← −1 + 0.9 × [0.2 × 10 + 0.3 × 0 + 0.5 × (−2)] = −0.1" in words(rainy)
    assert "terminal" in student.draw_backup("Sleep").text


def test_a_backup_that_leaves_things_out_still_has_the_right_total():
    jack = worlds.car_rental()
    guess = np.arange(441.0)
    text = jack.draw_backup((10, 10), guess).text
    assert f"= {jack.backup(guess)[10, 10]:.1f}\n" in text
    assert "leaves out 5 of the 11 actions" in text


def test_an_outcome_that_ends_takes_no_value_from_its_state():
    mdp = MDP.from_outcomes([("a", "go", "a", 0.5, 1), ("a", "go", "a", 0.5, 3, True)], 1)
    assert "a, end: 0.5 × ( 3 + 1 × 0 ) = 1.5" in mdp.draw_backup("a").text
    assert "v(a) = max {4} = 4" in mdp.draw_backup("a").text


def test_a_grid_draws_every_tied_arrow_pointing_its_way():
    picture = gridworld(["S.", ".G"]).solve().draw()
    heads = [e.get("points").split() for e in elements(picture, "polygon") if e.get("fill") == INK]
    corners = np.array([[point.split(",") for point in head] for head in heads], dtype=float)
    headings = np.sign((corners[:, 0] - corners[:, 1:].mean(axis=1)).round())
    cells = corners[:, 0] // 62
    # Each as column, row, across, down.
    assert np.hstack([cells, headings]).tolist() == [
        [0, 0, 0, 1],
        [0, 0, 1, 0],
        [1, 0, 0, 1],
        [0, 1, 1, 0],
    ]


def test_a_grid_colours_gains_and_losses_apart():
    picture = gridworld("...").draw([-4, 1, 4])
    cells = [e for e in elements(picture, "rect") if e.get("width") == "62"]
    assert [cell.get("fill") for cell in cells] == [LOSS, BLUE, BLUE]
    first, second, third = (float(cell.get("fill-opacity")) for cell in cells)
    assert first == third > second


def test_an_mdp_has_a_node_for_each_state_and_each_available_action():
    picture = worlds.student_mdp().draw()
    assert words(picture).count("study") == 3
    assert "pub [+1] → C1 0.2, C2 0.4, C3 0.4" in picture.text
    assert "C3 [10] → study*, pub" in worlds.student_mdp().solve().draw().text


def test_rewards_go_in_the_states_or_on_the_arrows():
    P = [[0.5, 0.5], [0, 1]]
    assert "0 [+3] → 0 0.5, 1 0.5" in MRP(P, [3, 0], 1).draw().text
    assert "0 → 0 0.5 | +3, 1 0.5 | −1" in MRP(P, [[3, -1], [0, 0]], 1).draw().text


@pytest.mark.parametrize("name", ["<script>", 'a&"b\\', "$x$", "맑음"])
def test_names_stay_text(name):
    mdp = MDP.from_outcomes([(name, name, name, 1, 1)], 0.5)
    for picture in mdp.draw(), mdp.draw_backup(name), mdp.under(name).draw():
        assert name in words(picture)
    assert "<script>" not in mdp.solve()._repr_mimebundle_()["text/html"]


def test_large_models_draw_small_pictures():
    grid = gridworld(["." * 300] * 299 + ["." * 299 + "G"])
    for picture in grid.draw(0, "up"), grid.under("up").draw(), worlds.gambler().solve().draw():
        assert len(picture.to_svg()) < 1_000_000


def test_negative_bars_go_the_other_way():
    loss, gain = elements(draw.bars({"loss": -1, "gain": 3}), "rect")[1:]
    assert float(loss.get("x")) + float(loss.get("width")) == pytest.approx(
        float(gain.get("x")), abs=0.02
    )
    assert float(gain.get("width")) == pytest.approx(3 * float(loss.get("width")), abs=0.05)


def test_a_shaded_table_writes_its_numbers_in_their_places():
    picture = draw.shaded_table(pd.DataFrame([[1, -2], [np.nan, 0]], ["a", "b"], ["x", "y"]))
    assert picture.text == "Table with columns x, y\na: 1, −2\nb: , 0"
    assert words(picture)[2:10] == ["x", "y", "a", "1", "−2", "b", "", "0"]
