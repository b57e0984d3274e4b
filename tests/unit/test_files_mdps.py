"""An MDP's table, read by its headings."""

import pytest

from mdplib import MDP, ModelError, read_mdp

ROWS = "low,wait,low,0.75,1.5\nlow,wait,high,0.25,-2\nlow,go,end,1,1250\nhigh,wait,low,1,0\n"
TABLE = "state,action,next state,probability,reward\n" + ROWS
OUTCOMES = [
    ("low", "wait", "low", 0.75, 1.5),
    ("low", "wait", "high", 0.25, -2),
    ("low", "go", "end", 1, 1250),
    ("high", "wait", "low", 1, 0),
]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "mdp.csv").write_text(text, "utf-8")
        return read_mdp(tmp_path / "mdp.csv", 0.9, **options)

    return read


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TABLE, {}),
        ("s,a,s',P(s'),R\n" + ROWS, {}),
        ('"idstatefrom","idaction","idstateto","probability","reward"\n' + ROWS, {}),
        ("My MDP, 2020\n\n FROM , Action, To ,Prob.,Reward ($)\n" + ROWS + "Source: me\n", {}),
        ("상태,행동,다음 상태,확률,보상\n" + ROWS, {}),
        ("s,a,t,p,profit\n" + ROWS, {"next_state": "t", "reward": "Profit"}),
        (ROWS, {"state": 1, "action": 2, "next_state": 3, "probability": 4, "reward": 5}),
        ("\n".join(",".join(row.split(",")[::-1]) for row in TABLE.splitlines()), {}),
        (TABLE.replace("\n", ",note\n"), {}),
        (TABLE.replace(",", ";").replace(".", ",").replace("1250", "1.250"), {}),
        (TABLE.replace("1250", '"1,250"').replace("-", "−"), {}),
        (TABLE.replace("0.75", "3/4").replace("0.25", "25 %").replace(",0\n", ",\n"), {}),
        (TABLE.replace(",0.", ",").replace(",1,", ",100,"), {}),
        (TABLE.replace("high,wait", TABLE.splitlines()[0] + "\nhigh,wait"), {}),
    ],
)
def test_forms(read, text, options):
    mdp = read(text, terminal="end", **options)
    assert mdp.to_frame().equals(MDP.from_outcomes(OUTCOMES, 0.9, terminal="end").to_frame())
    assert (mdp.gamma, mdp.terminal) == (0.9, ["end"])


def test_integers_are_sorted_and_ending_needs_no_confirming(read):
    mdp = read("s,a,to,p,r,done\n10,1,2,1,5,no\n2,0,7,1,1,TRUE\n", start=10)
    assert (mdp.states, mdp.actions, mdp.terminal) == ([2, 7, 10], [0, 1], [7])
    assert mdp.start.to_dict() == {2: 0, 7: 0, 10: 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("wait,high", "wait,hihg"), "'hihg'.*terminal="),
        (TABLE.replace("0.75", "0.5"), "'wait' in state 'low' sum to 0.75"),
        (TABLE.replace("reward", "cost"), "`reward=`.*'cost'"),
        (TABLE.replace("next state", "state"), "Choose with `state=`"),
        (ROWS, "`state=`, `action=`"),
        (TABLE.replace("1.5", "1,5"), "Row 2, column 6"),
        (TABLE.replace("1.5", ""), "Row 2, column 5 is empty"),
        (TABLE.replace("0.25", "?"), "Row 3, column 4"),
        (TABLE.replace("go", ""), "Row 4, column 2 is empty"),
        ("s;a;to;p;r\nx;go;end;1;1.250\n", "'1.250'.*decimal="),
        ("s,a,to,p,r,done\nx,go,end,1,1,perhaps\n", "true or false"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(ModelError, match=message):
        read(text, terminal="end")
