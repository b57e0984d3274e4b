"""Chains from data, and the test of the Markov property."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from mdplib import MarkovChain, ModelError, history_counts, order_test, worlds


def count_runs(sequences, width):
    return Counter(tuple(s[t : t + width]) for s in sequences for t in range(len(s) - width + 1))


def random_sequences(seed, longest):
    rng = np.random.default_rng(seed)
    return [rng.choice(list("abc"), n).tolist() for n in (longest, 0, 1, *rng.integers(9, size=3))]


def test_seattle_rain():
    days = worlds.seattle_rain()["state"]
    assert len(days) == 1461
    wet = MarkovChain.fit(days).to_frame()["wet"].to_dict()
    assert wet == pytest.approx({"dry": 0.244, "wet": 0.673}, abs=5e-4)
    assert 5e-10 < order_test(days).p_value < 2e-9


def test_seattle_winters():
    days = worlds.seattle_rain()["state"]
    winter = days[days.index.month.isin([11, 12, 1, 2])]
    seasons = [part for _, part in winter.groupby(winter.index.year + (winter.index.month > 6))]
    assert order_test(seasons).p_value == pytest.approx(0.034, abs=5e-4)


def test_a_state_never_left_is_absorbing_and_the_result_says_so():
    fitted = MarkovChain.fit(["a", "b", "end"])
    assert_array_equal(fitted.to_numpy(), [[0, 1, 0], [0, 0, 1], [0, 0, 1]])
    assert fitted.never_left == ["end"]
    assert fitted.counts.loc["end"].sum() == 0
    for text in repr(fitted), fitted._repr_mimebundle_()["text/plain"]:
        assert "absorbing: 'end'" in text


def test_no_transition_spans_two_sequences():
    fitted = MarkovChain.fit([["a", "end"], ["b", "end"], ["c"]])
    assert fitted.never_left == ["end", "c"]
    assert fitted.counts.to_numpy().sum() == 2


@pytest.mark.parametrize(
    "data",
    [
        "bbab",
        tuple("bbab"),
        np.array([1, 1, 0, 1]),
        pd.Series(list("bbab"), index=[3, 2, 1, 0]),
        pd.Series(list("bbab"), dtype="category"),
        [(0, 1), (0, 1), (0, 0), (0, 1)],
        ["비", "비", "맑음", "비"],
        [list("bb"), list("bab")],
        np.array([[1, 1], [1, 0], [0, 1]]),
    ],
)
def test_forms_of_data(data):
    assert_array_equal(MarkovChain.fit(data).counts, [[1, 1], [1, 0]])


def test_iterators_are_sequences_not_states():
    assert_array_equal(
        MarkovChain.fit([iter("bb"), reversed(list("bab"))]).counts, [[1, 1], [1, 0]]
    )


def test_given_states_set_the_order_and_may_be_unseen():
    fitted = MarkovChain.fit("bbab", ["a", "z", "b"])
    assert_array_equal(fitted.to_numpy(), [[0, 0, 1], [0, 1, 0], [0.5, 0, 0.5]])
    assert fitted.never_left == ["z"]
    with pytest.raises(ModelError, match="no state 'b'"):
        MarkovChain.fit("bbab", ["a", "z"])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "longest sequence has 0"),
        ([["a"], ["b"]], "longest sequence has 1"),
        (["a", None, "b"], "Sequence 0 has a missing value at position 1"),
        ([[1, 2], [], [np.nan, 1]], "Sequence 2 has a missing value at position 0"),
        (["a", ["b"]], "tuple"),
        ([["a", "b"], "c"], "mixes states with sequences"),
        (3, "this is a int"),
        ({"a", "b"}, "this is a set"),
        ([{"a", "b"}, {"b", "c"}], "this is a set"),
        (pd.DataFrame(np.eye(2)), "this is a DataFrame"),
        ([pd.DataFrame(np.eye(2))], "this is a DataFrame"),
    ],
)
def test_bad_data(data, message):
    with pytest.raises(ModelError, match=message):
        MarkovChain.fit(data)


@pytest.mark.parametrize("seed", range(5))
def test_counts_agree_with_a_plain_tally(seed):
    data = random_sequences(seed, 40)
    fitted, pairs = MarkovChain.fit(data, list("abc")), count_runs(data, 2)
    counts = np.array([[pairs[i, j] for j in "abc"] for i in "abc"])
    assert_array_equal(fitted.counts, counts)
    assert_allclose(fitted.to_numpy(), counts / counts.sum(axis=1, keepdims=True))
    for length in 0, 1, 2, 3, 39:
        table = history_counts(data, length).to_dict("index")
        found = {(*past, now): n for past, row in table.items() for now, n in row.items() if n}
        assert found == count_runs(data, length + 1)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_intervals_are_wilsons(level):
    data = "aaabababbaacd"
    table, pairs = MarkovChain.fit(data).intervals(level), count_runs([data], 2)
    for origin, target in itertools.product("abc", "abcd"):
        hits, trials = pairs[origin, target], data.count(origin)
        interval = stats.binomtest(hits, trials).proportion_ci(level, "wilson")
        assert_allclose(table.loc[origin, target], [hits, hits / trials, *interval])
    assert_array_equal(table.loc["d"][["low", "high"]], [[0, 1]] * 4)  # no data, so no knowledge


@pytest.mark.parametrize("level", [0, 1, 95, np.nan])
def test_a_bad_level(level):
    with pytest.raises(ModelError, match="`level`"):
        MarkovChain.fit("abab").intervals(level)


@pytest.mark.parametrize("order", [0, 1, 2])
def test_the_g_test_agrees_with_scipy(order):
    data = random_sequences(order, 3000)
    runs, g, freedom = count_runs(data, order + 2), 0, 0
    for middle in itertools.product("abc", repeat=order):
        table = [[runs[first, *middle, last] for last in "abc"] for first in "abc"]
        part = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        g, freedom = g + part.statistic, freedom + part.dof
    found = order_test(data, order)
    assert (found.method, found.degrees_of_freedom) == ("chi-squared", freedom)
    assert_allclose([found.g, found.p_value], [g, stats.chi2.sf(g, freedom)])


def test_thin_data_gets_the_exact_p_value_by_shuffling():
    # The table is [[3, 1], [1, 3]]. Of the 70 ways to share out 4 and 4, 34 are as uneven.
    data = [list("amx")] * 3 + [list("amy"), list("bmx")] + [list("bmy")] * 3
    found = order_test(data)
    assert "shuffles" in found.method
    assert found.p_value == pytest.approx(34 / 70, abs=0.04)
    assert found == order_test(data) != order_test(data, seed=1)


def test_memory_is_found_at_the_right_order():
    assert order_test("aabb" * 25, 1).p_value < 1e-20
    assert order_test("aabb" * 25, 2).p_value == 1


@pytest.mark.parametrize(
    ("chain", "steps", "method"),
    [(worlds.tv_ratings(), 500, "chi-squared"), (worlds.weather(), 80, "1,999 shuffles")],
)
def test_false_alarms_come_at_the_stated_rate(chain, steps, method):
    tests = [order_test(path) for path in chain.simulate_many(300, steps, chain.states[0], seed=0)]
    assert Counter(test.method for test in tests)[method] > 280
    low, high = stats.binom.interval(0.999, 300, 0.05)
    assert low <= sum(test.p_value <= 0.05 for test in tests) <= high
