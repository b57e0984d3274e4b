"""The ways to write a chain, the ways to get it wrong, and that a chain never changes."""

import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from mdplib import MarkovChain, ModelError, RoundingNotice

P = [[0.5, 0.5, 0.0], [0.25, 0.25, 0.5], [0.125, 0.0, 0.875]]
ABC = ["a", "b", "c"]


def as_dicts(rows, names):
    return {
        origin: {target: p for target, p in zip(names, row, strict=True) if p}
        for origin, row in zip(names, rows, strict=True)
    }


def as_frame(rows, names):
    index = pd.Index(names, dtype=object, tupleize_cols=False)
    return pd.DataFrame(rows, index, index)


FORMS = {
    "lists": lambda rows, names: MarkovChain(rows, names),
    "array": lambda rows, names: MarkovChain(np.array(rows), names),
    "frame": lambda rows, names: MarkovChain(as_frame(rows, names)),
    "dicts": lambda rows, names: MarkovChain(as_dicts(rows, names)),
    "sparse": lambda rows, names: MarkovChain(sparse.coo_array(np.array(rows)), names),
}
NAMES = [
    ABC,
    [2, 0, 1],
    [(0, 0), (0, 1), (1, 0)],
    [(0,), (0, 1), ()],
    [None, "a", "b"],
    [1, "1", None],
    ["맑음", "흐림", "비"],
    ["<a&b>", '"$x$"', "\\"],
    [frozenset(), frozenset({1}), frozenset({1, 2})],
]
every_form = pytest.mark.parametrize("make", FORMS.values(), ids=FORMS)


@every_form
@pytest.mark.parametrize("names", NAMES, ids=ascii)
def test_every_form_takes_every_kind_of_name(make, names):
    chain = make(P, names)
    assert chain.states == names
    assert_array_equal(chain.to_numpy(), P)
    assert_array_equal(chain.distribution(names[1]), P[1])
    assert_array_equal(chain.distribution({names[2]: 1}), P[2])
    # h0 = 2 + h1 and h1 = 1 + h0 / 4 + h1 / 4.
    assert_allclose(chain.hitting_times(names[2]), [5, 3, 0])
    assert_allclose(chain.hitting_times(names[1:]), [2, 0, 0])
    assert chain.stationary()[names[2]] == pytest.approx(8 / 13)
    assert chain.classes()["states"].tolist() == [names]
    assert set(chain.simulate(100, names[0], seed=0)) == set(names)
    assert MarkovChain(chain.to_frame()).states == names


@pytest.mark.parametrize("layout", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
@pytest.mark.parametrize("kind", ["array", "matrix"])
def test_every_sparse_format(layout, kind):
    chain = MarkovChain(getattr(sparse, f"{layout}_{kind}")(np.array(P)))
    assert chain.states == [0, 1, 2]
    assert_array_equal(chain.to_numpy(), P)


def test_repeated_sparse_entries_add_and_stored_zeros_are_not_arrows():
    chain = MarkovChain(sparse.csr_array(([0.5, 0, 0.5, 1], [0, 1, 0, 0], [0, 3, 4])))
    assert_array_equal(chain.to_numpy(), [[1, 0], [1, 0]])
    assert chain.reachable(0) == [0]


@pytest.mark.parametrize("number", [Fraction, Decimal, np.float32])
def test_other_kinds_of_number(number):
    assert_array_equal(MarkovChain([[number(p) for p in row] for row in P]).to_numpy(), P)


@pytest.mark.parametrize("names", NAMES, ids=ascii)
def test_labels_decide_not_positions(names):
    assert_array_equal(MarkovChain(as_frame(P, names).iloc[:, [2, 0, 1]]).to_numpy(), P)
    for table in as_frame(P, names), as_dicts(P, names):
        assert_array_equal(MarkovChain(table, names[::-1]).to_numpy(), np.flip(P))


def test_rows_given_as_series_are_matched_by_label():
    rows = [pd.Series({"b": 0.25, "a": 0.75}, name="a"), pd.Series({"a": 1, "b": 0}, name="b")]
    assert_array_equal(MarkovChain(rows).to_numpy(), [[0.75, 0.25], [1, 0]])
    mixed = [pd.Series({1: 0.25, 0: 0.75}), [1, 0]]
    assert_array_equal(MarkovChain(mixed).to_numpy(), [[0.75, 0.25], [1, 0]])


@pytest.mark.parametrize("side", ["index", "columns"])
def test_a_frame_labelled_on_one_side(side):
    assert MarkovChain(pd.DataFrame(P, **{side: ABC})).states == ABC
    assert MarkovChain(pd.DataFrame(P, **{side: list("012")})).states == list("012")
    with pytest.raises(ModelError, match="same label"):
        MarkovChain(pd.DataFrame(P, **{side: list("210")}))


@every_form
def test_slight_rounding_is_rescaled_quietly(make, recwarn):
    assert_allclose(make([[0.333333] * 3] * 3, ABC).to_numpy(), 1 / 3, rtol=1e-15)
    assert not recwarn


@every_form
@pytest.mark.parametrize("row", [[0.33] * 3, [0.3333, 0.3333, 0.3332], [0.34, 0.34, 0.33]])
def test_visible_rounding_gets_one_notice_for_the_worst_row(make, row):
    with pytest.warns(RoundingNotice, match="out of 'b'") as notices:
        chain = make([[0.5, 0.4999, 0], row, [0, 0, 1]], ABC)
    assert [notice.filename for notice in notices] == [__file__]
    assert_allclose(chain.to_numpy()[1], np.array(row) / sum(row), rtol=1e-14)


@every_form
@pytest.mark.parametrize("total", [1.1, 1.8, 1.011, 0.989, 0])
def test_a_row_with_the_wrong_sum_is_named(make, total):
    with pytest.raises(ModelError, match=f"out of 'b' sum to {total}, not 1"):
        make([P[0], [total / 2, total / 2, 0], P[2]], ABC)


@every_form
@pytest.mark.parametrize("bad", [-0.1, -1e-30, np.nan, np.inf, -np.inf])
def test_a_bad_entry_is_named(make, bad):
    with pytest.raises(ModelError, match="from 'c' to 'b'"):
        make([P[0], P[1], [0.5, bad, 0.5]], ABC)


@every_form
@pytest.mark.parametrize("rows", [[[0.7, 0.3], [0.2, 0.8]], [[0.7, 0.3], [0.295, 0.705]]])
def test_a_transposed_matrix_is_refused_with_the_remedy(make, rows):
    with pytest.raises(ModelError, match=r"columns do sum to 1.*`P\.T`"):
        make(np.transpose(rows).tolist(), ["a", "b"])


@pytest.mark.parametrize(
    ("table", "states", "message"),
    [
        ([[0.5, 0.5], [1]], ["a", "b"], "'b' has length 1"),
        ([[0.5, 0.5], 1], None, "1 is not a list"),
        (P[:2], None, r"shape \(2, 3\)"),
        (sparse.csr_array(P[:2]), None, r"shape \(2, 3\)"),
        ([0.5, 0.5], None, "square"),
        (np.ones((1, 1, 1)), None, "square"),
        ([], None, "empty"),
        ({}, None, "empty"),
        (pd.DataFrame(), None, "empty"),
        (None, None, "NoneType"),
        ([[1, 0], ["0.5", 0.5]], ["a", "b"], "from 'b' to 'a' is '0.5'"),
        ([[1, None], [0, 1]], None, "from 0 to 1 is None"),
        ([[1j]], None, "from 0 to 0"),
        (sparse.csr_array([[1j]]), None, "complex"),
        ([[70, 30], [20, 80]], None, "percentages"),
        ({"a": {"b": 1}}, None, "'a' leads to 'b', which has no row"),
        ({"a": [1]}, None, "row of 'a'"),
        (pd.DataFrame(P, ABC, list("abd")), None, "Only a row: 'c'. Only a column: 'd'"),
        (pd.DataFrame(P, list("aba"), ABC), None, "'a' is repeated in the row labels"),
        (pd.DataFrame(P, ABC, list("abb")), None, "'b' is repeated in the column labels"),
        (P, list("aba"), "'a' is repeated"),
        (P, ["a", "b"], "3 rows, but `states` has 2"),
        (P, "abc", "list of names"),
        (P, set(ABC), "list of names in order"),
        (P, [[0], [1], [2]], "cannot be a name"),
        (as_dicts(P, ABC), list("abz"), "no state 'z'"),
    ],
)
def test_a_malformed_table_says_what_is_wrong(table, states, message):
    with pytest.raises(ModelError, match=message) as caught:
        MarkovChain(table, states)
    assert isinstance(caught.value, ValueError)


def test_changing_the_input_does_not_change_the_chain():
    lists, array, frame = copy.deepcopy(P), np.array(P), as_frame(P, ABC)
    dicts, csr, names = as_dicts(P, ABC), sparse.csr_array(P), np.array(ABC, dtype=object)
    chains = [MarkovChain(table, names) for table in (lists, array, frame, dicts, csr)]
    lists[0][0] = array[0, 0] = frame.iloc[0, 0] = dicts["a"]["a"] = csr.data[0] = 9
    csr.indices[0], names[0] = 2, "z"
    for chain in chains:
        assert chain.states == ABC
        assert_array_equal(chain.to_numpy(), P)


def test_rescaling_leaves_the_input_alone():
    array, start = np.full((3, 3), 0.333333), np.full(3, 0.333333)
    csr = sparse.csr_array(array)
    for table in array, csr:
        MarkovChain(table).distribution(start)
    assert {*array.flat, *csr.data, *start} == {0.333333}


def test_changing_a_result_does_not_change_the_chain():
    chain = MarkovChain.fit("aabcbbcd")

    def results():
        return [
            chain.to_frame(),
            chain.counts,
            chain.intervals(),
            chain.power(1),
            chain.forecast("a", 1),
            chain.distribution("a", 0),
            chain.stationary(),
            chain.stationary_distributions(),
            chain.limit("a"),
            chain.hitting_times("d"),
            chain.fundamental_matrix(),
            chain.absorption_probabilities(),
            chain.classes()[["period"]],
        ]

    before = [result.to_string() for result in results()], chain.classes().to_string()
    for result in results():
        result.iloc[:] = 7
        for axis in result.axes:
            axis.names = [f"changed {level}" for level in range(axis.nlevels)]
    classes = chain.classes()
    classes["states"][0].clear()
    classes.loc[0, ["recurrent", "period"]] = True, 7
    chain.states.clear()
    chain.to_numpy()[:] = 7
    chain.to_sparse().data[:] = 7
    assert ([result.to_string() for result in results()], chain.classes().to_string()) == before


def test_attributes_cannot_be_set_or_deleted():
    chain = MarkovChain(P)
    with pytest.raises(AttributeError, match="never changes"):
        chain.P = P
    with pytest.raises(AttributeError, match="never changes"):
        del chain._P


def test_a_chain_survives_pickling():
    chain = pickle.loads(pickle.dumps(MarkovChain(P, ABC)))
    assert chain.states == ABC
    assert_array_equal(chain.to_numpy(), P)
