"""Explorers take any chain, and no setting of their controls breaks them."""

import numpy as np
import pytest

from mdplib import MarkovChain, ModelError, explore, worlds
from mdplib.explorers import MOST_STATES

VIEWS = ["walk", "editor", "memory", "forecast", "structure", "long run"]


def random_chain(size, density):
    rng = np.random.default_rng(size)
    weights = rng.random((size, size)) * (rng.random((size, size)) < density) + np.eye(size) / 9
    return MarkovChain(weights / weights.sum(axis=1, keepdims=True))


CHAINS = {
    "one state": MarkovChain([[1]]),
    "identity": MarkovChain(np.eye(3)),
    "cycle": MarkovChain(np.roll(np.eye(4), 1, axis=1), [(0, 1), None, 1, "1"]),
    "awkward names": MarkovChain(worlds.weather().to_numpy(), ["맑음", '<b>&"\\', "$x$" * 30]),
    "tiny link": MarkovChain([[1, 1e-50], [1 / 3, 2 / 3]]),
    "student": worlds.student(),
    "dense": random_chain(8, 1),
    "middling": random_chain(11, 0.3),
    "large": random_chain(60, 0.05),
}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", CHAINS)
def test_no_setting_breaks_an_explorer(view, name, fiddle):
    explorer = explore(CHAINS[name], view)
    for seed in range(5):
        fiddle(explorer, times=4, seed=seed)
        if view in ("editor", "structure"):
            assert explorer.chain.states == CHAINS[name].states  # a warning would fail the test


def set_entry(editor, origin, target, value):
    editor.origin.value, editor.target.value = origin, target
    editor.probability.value = value
    return editor.chain.to_numpy()[origin].tolist()


def test_the_rest_of_a_row_gives_way_in_proportion():
    editor = explore(worlds.weather())
    assert set_entry(editor, 0, 0, 0.4) == pytest.approx([0.4, 0.4, 0.2])
    assert "sunny: 0.4, 0.4, 0.2" in editor.picture.text
    assert "sunny: 1, 0.4; cloudy: 0, 0.4; rainy: 0, 0.2" in editor.picture.text


def test_sliding_to_the_end_and_back_loses_nothing():
    editor = explore(worlds.weather())
    assert set_entry(editor, 0, 0, 1) == [1, 0, 0]
    assert set_entry(editor, 0, 0, 0.7) == pytest.approx([0.7, 0.2, 0.1])


@pytest.mark.parametrize("seed", range(20))
def test_any_row_can_be_dialled_in_from_left_to_right(seed):
    rng = np.random.default_rng(seed)
    wanted = rng.multinomial(100, rng.dirichlet(np.ones(5) / 2)) / 100
    editor = explore(worlds.daily_life())
    for target, value in enumerate(wanted):
        row = set_entry(editor, seed % 5, target, value)
    assert row == pytest.approx(wanted)


def test_the_edited_chain_comes_back_as_a_chain_and_as_code():
    original = worlds.daily_life()
    editor = explore(original)
    assert set_entry(editor, 4, 0, 0.5) == [0.5, 0, 0, 0, 0.5]
    assert eval(editor.code).to_frame().equals(editor.chain.to_frame())
    assert original.to_frame().loc["sleep", "sleep"] == 1
    editor.reset.click()
    assert editor.chain.to_frame().equals(original.to_frame())


def test_looking_at_an_entry_does_not_round_it():
    chain = MarkovChain([[1 / 3, 2 / 3], [1e-9, 1 - 1e-9]])
    editor = explore(chain)
    editor.click("1,0")
    editor.origin.value = 0
    assert editor.chain.to_frame().equals(chain.to_frame())


def test_the_walk_counts_the_path_that_simulate_gives():
    chain = worlds.weather()
    walk = explore(chain, "walk", start="rainy", seed=7)
    walk.leap.click()
    walk.step.click()
    path = chain.simulate(101, "rainy", seed=7)
    assert "; ".join(f"{state}: {path.count(state)}" for state in chain.states) in walk.picture.text
    assert f"{path[-1]} (token)" in walk.picture.text


def test_memory_shows_what_follows_each_history():
    days = list("aabb" * 10)
    memory = explore(MarkovChain.fit(days), "memory", data=days)
    memory.length.value = 2
    assert "a → a: 1.00 of 10, against 0.5" in memory.picture.text
    assert "b → a: 0.00 of 9, against 0.5" in memory.picture.text


def test_memory_takes_many_short_sequences():
    visits = [["a", "b"], ["b"], [], ["b", "a", "a"]]
    memory = explore(MarkovChain.fit(visits), "memory", data=visits)
    memory.length.value = 4
    assert memory.length.value == 2
    assert "b → a: 0.00 of 1" in memory.picture.text


def test_forecast_shows_the_matrix_power():
    forecast = explore(worlds.tv_ratings(), "forecast", start=[0.6, 0.4])
    forecast.steps.value = 2
    assert "MBC: 0.55, 0.45\nKBS: 0.3, 0.7" in forecast.picture.text
    assert "MBC: 0.45; KBS: 0.55" in forecast.picture.text


def test_switching_arrows_changes_period_and_classes():
    structure = explore(MarkovChain(np.roll(np.eye(3), 1, axis=1)), "structure")
    assert "Irreducible, with period 3" in structure.picture.text
    structure.click("1,0")
    assert "Irreducible and aperiodic" in structure.picture.text
    structure.click("2,0")
    assert "2 classes, 1 recurrent" in structure.picture.text
    assert structure.chain.to_numpy().tolist() == [[0, 1, 0], [0.5, 0, 0.5], [0, 0, 1]]


def test_skipping_steps_settles_a_cycle():
    long_run = explore(MarkovChain(np.roll(np.eye(3), 1, axis=1)), "long run")
    long_run.steps.value = 59
    assert "from [1, 0, 0] to [0, 0, 1]" in long_run.picture.text
    long_run.laziness.value = 0.5
    assert "to [0.333, 0.333, 0.333]" in long_run.picture.text
    assert "Eigenvalues of size 1, 0.5, 0.5" in long_run.picture.text  # |1 + ω| / 2


def test_what_cannot_be_explored_is_explained():
    with pytest.raises(ModelError, match="MarkovChain"):
        explore(np.eye(2))
    with pytest.raises(ModelError, match="'long run'"):
        explore(worlds.cola(), "longrun")
    with pytest.raises(ModelError, match="2,001"):
        explore(MarkovChain(np.eye(MOST_STATES + 1)))
