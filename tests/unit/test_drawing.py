"""Pictures draw the numbers that they are given, and keep names as text."""

import base64
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from mdplib import MarkovChain, ModelError, draw, worlds
from mdplib.draw import svg

NAMES = ["맑음", "<script>&amp;", 'a"b\\N', "$x^2$"]


def elements(picture, tag):
    return list(ElementTree.fromstring(picture.to_svg()).findall(f".//{{*}}{tag}"))


def places(picture):
    return [(e.text, float(e.get("x")), float(e.get("y"))) for e in elements(picture, "text")]


@pytest.mark.parametrize("P", [np.full((4, 4), 0.25), np.roll(np.eye(4), 1, axis=1)])
def test_names_are_drawn_as_typed(P):
    chain = MarkovChain(P, NAMES)
    pictures = [
        chain.draw(),
        draw.heat_map(chain.to_frame()),
        draw.bars(chain.stationary()),
        draw.lines(chain.forecast(NAMES[0], 3)),
        draw.timeline(NAMES, NAMES),
    ]
    for picture in pictures:
        assert set(NAMES) <= {text for text, _, _ in places(picture)}
        assert "<script>" not in picture.to_html()


def test_an_error_shows_names_as_text():
    with pytest.raises(ModelError) as caught:
        MarkovChain([[2]], ["<script>"])
    assert "&lt;script&gt;" in caught.value._repr_html_()


def test_the_stored_form_is_an_image_with_the_numbers_as_alt_text():
    bundle = worlds.cola()._repr_mimebundle_()
    alt, encoded = re.fullmatch(
        r'<img alt="(.*)" data-labels="\w+" src=".*base64,(.*)">', bundle["text/html"]
    ).groups()
    assert alt == "Diagram Coke → Coke 0.8, Pepsi 0.2 Pepsi → Coke 0.3, Pepsi 0.7"
    assert base64.b64decode(encoded).decode() == worlds.cola().draw().to_svg()


@pytest.mark.parametrize("chain", [worlds.weather(), worlds.daily_life(), worlds.student()])
def test_each_arrow_runs_from_its_row_to_its_column(chain):
    picture = chain.draw()
    ovals = np.array(
        [[float(e.get(k)) for k in ("cx", "cy", "rx", "ry")] for e in elements(picture, "ellipse")]
    )[::2]

    def nearest(point):
        offset = (np.array(point.split(","), float) - ovals[:, :2]) / ovals[:, 2:]
        return np.hypot(*offset.T).argmin()

    drawn = np.zeros((len(chain), len(chain)))
    shafts, heads = elements(picture, "path"), elements(picture, "polygon")
    for shaft, head, (label, _, _) in zip(shafts, heads, places(picture), strict=False):
        tail, tip = shaft.get("d")[1:].split()[0], head.get("points").split()[0]
        drawn[nearest(tail), nearest(tip)] = float(label)
    assert drawn == pytest.approx(chain.to_numpy())


@pytest.mark.parametrize("size", range(2, 17))
def test_labels_do_not_overlap(size):
    rng = np.random.default_rng(size)
    for extra_arrows in 0.5, 1.5, 4:
        weights = rng.random((size, size)) * (rng.random((size, size)) < extra_arrows / size)
        weights += np.roll(np.eye(size), 1, axis=1)
        picture = MarkovChain(weights / weights.sum(axis=1, keepdims=True)).draw()
        labels = places(picture) if picture.text.startswith("Diagram") else []
        for (a, ax, ay), (b, bx, by) in combinations(labels, 2):
            assert abs(ay - by) > 12 or abs(ax - bx) > (svg.width_of(a) + svg.width_of(b)) * 0.45
        assert labels or size > 8 or extra_arrows > 1


def test_a_heat_map_puts_each_number_in_its_row_and_column():
    at = {text: (x, y) for text, x, y in places(draw.heat_map([[0.7, 0.3], [0.2, 0.8]]))}
    assert at["0.3"][0] == at["0.8"][0] > at["0.7"][0] == at["0.2"][0]
    assert at["0.2"][1] == at["0.8"][1] > at["0.7"][1] == at["0.3"][1]


def test_a_heat_map_shades_each_cell_by_its_own_number():
    table = [[0.6, 0.4], [0.1, 0.9]]
    cells = [e for e in elements(draw.heat_map(table), "rect") if e.get("fill-opacity")]
    shades = [float(cell.get("fill-opacity")) for cell in cells]
    assert np.argsort(shades).tolist() == np.argsort(table, axis=None).tolist()


def test_the_stored_form_changes_with_a_label_but_not_with_the_layout():
    def stored(x, label):
        return draw.Picture(9, 9, svg.text(x, 0, label), "the same").to_html().partition("src=")[0]

    assert stored(1, "0.3") == stored(2, "0.3") != stored(1, "0.7")


def test_bars_are_as_long_as_their_values():
    _, short, long = (float(e.get("width")) for e in elements(draw.bars({"a": 1, "b": 4}), "rect"))
    assert long == pytest.approx(4 * short, abs=0.05)


@pytest.mark.parametrize(("values", "log"), [([1, 2, 3], False), ([1, 10, 100], True)])
def test_steady_growth_is_a_rising_straight_line(values, log):
    dots = elements(draw.lines(pd.Series(values), log_y=log), "circle")
    low, middle, high = (float(dot.get("cy")) for dot in dots)
    assert low - middle == pytest.approx(middle - high, abs=0.05)
    assert low > high


def test_a_histogram_counts_every_value():
    assert draw.histogram([1, 1, 2, 4]).text.endswith("from 0.5 in steps of 1: 2 1 0 1")
    assert draw.histogram([3, 3]).text.endswith(": 2")


def test_larger_chains_become_heat_maps():
    assert MarkovChain(np.full((6, 6), 1 / 6)).draw().text.startswith("Table")
    ring = MarkovChain(np.roll(np.eye(20), 1, axis=1)).draw()
    assert "strongest in column " + " ".join(map(str, [*range(1, 20), 0])) in ring.text
    assert "20 states" in ring.text


def test_rounding_never_shows_a_possible_move_as_impossible():
    chain = MarkovChain([[1 - 1e-6, 1e-6], [0, 1]])
    assert "0 → 0 1.000, 1 1e-6" in chain.draw().text
    assert "0: 1.00, 0.00\n1: 0, 1" in draw.heat_map(chain.to_frame()).text
    assert svg.number(-0.0) == "0"


def test_a_picture_is_saved_as_svg(tmp_path):
    picture = MarkovChain([[1]], ["맑음"]).draw()
    picture.save(tmp_path / "chain.svg")
    assert ElementTree.parse(tmp_path / "chain.svg").findall(".//{*}text")[-1].text == "맑음"
    with pytest.raises(ValueError, match=r"end in \.svg"):
        picture.save(tmp_path / "chain.png")
