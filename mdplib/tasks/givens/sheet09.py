"""Sheet 09: decisions and policies."""

from typing import Any

from ..dice import Dice
from ..task import Task


def _lift(dice: Dice) -> dict[str, Any]:
    counts = dice.shuffled([2, 3, dice.integer(3, 5), dice.integer(4, 7)])
    return {"choices": dict(zip(["basement", "lobby", "offices", "roof"], counts, strict=True))}


def _shots(dice: Dice) -> dict[str, Any]:
    def outcomes(scores: int, rebound: int, points: int) -> list[tuple[str, float, int]]:
        rest = 100 - scores - rebound
        return [
            ("scored", scores / 100, points),
            ("rebound", rebound / 100, 0),
            ("lost", rest / 100, -1),
        ]

    close = outcomes(dice.integer(52, 62), dice.integer(10, 16), 2)
    return {"close": close, "far": outcomes(dice.integer(25, 31), dice.integer(18, 26), 3)}


def _week(dice: Dice) -> dict[str, Any]:
    names = ["C1", "C2", "C3", "Facebook"]
    return {"works": {name: dice.percent(55, 85) for name in names}}


def _policies(dice: Dice) -> list[tuple[Any, ...]]:
    return [
        (dice.decisions(s, a)[0], dice.table(s, a)) for s, a in ((2, 2), (3, 2), (3, 3), (2, 4))
    ]


def _moves(dice: Dice) -> list[tuple[Any, ...]]:
    cases = [
        (3, (1, 1), (0, 1)),
        (3, (0, 1), (0, -1)),
        (3, (0, 0), (-1, 0)),
        (4, (3, 2), (1, 0)),
        (2, (1, 1), (-1, 0)),
        (1, (0, 0), (0, 1)),
    ]
    return [(*case, dice.integer(5, 20) / 50) for case in cases]


def _ferry(dice: Dice) -> dict[str, Any]:
    return {
        "calm_fares": dice.integer(8, 12),
        "rough_fares": dice.integer(14, 18),
        "repair_bill": dice.integer(25, 40),
        "gets_rough": dice.percent(20, 35),
        "calms": dice.percent(50, 65),
        "damage": dice.percent(36, 48),
        "dares": dice.percent(10, 19),
        "gamma": 0.9,
    }


TASKS = (
    Task(
        "policy_count",
        "How many policies?",
        (
            "A deterministic policy makes one choice in each state, whatever it "
            "does in the others.",
            "How many policies would there be with only the first two states?",
        ),
        _lift,
    ),
    Task(
        "shot_rewards",
        "Two points or three",
        (
            "Each outcome is (next state, probability, reward).",
            "For one action, multiply each reward by its probability, and add.",
        ),
        _shots,
    ),
    Task(
        "evening_chance",
        "One particular evening",
        (
            "Each step takes two pieces of luck: she picks that action, and it has that result.",
            "There are five actions, so there are five factors from the policy.",
            "The pub is the only action whose result is uncertain. It adds one more factor.",
        ),
        _week,
    ),
    Task(
        "induced_chain",
        "Find the bug",
        (
            "Which argument does the buggy function never use?",
            "`P[s]` has a row for each action, and `pi[s]` says how much of each row to take.",
        ),
        make_trials=_policies,
    ),
    Task(
        "landing_chances",
        "Write the ice",
        (
            "There are three directions, with chances 1 − slip, slip / 2 and slip / 2.",
            "For these four moves, the two at right angles to (a, b) are (b, a) and (−b, −a).",
            "In a corner, two directions can both leave you where you are. Use `+=`, not `=`.",
        ),
        make_trials=_moves,
    ),
    Task(
        "ferry_value",
        "The ferry captain",
        (
            "There are three states: calm, rough and damaged. "
            "Only in rough seas is there a choice.",
            "Sailing in rough seas has three outcomes: damaged, or else calm or rough as usual.",
            "Mix the two actions' rows and rewards by `dares`. Then solve as in lesson 08.",
        ),
        _ferry,
        by_hand=False,
    ),
    Task(
        "memory",
        "A policy with a memory",
        (
            "Compare two evenings that have both reached C3: one by way of the pub, and one not.",
            "What would the state have to record, for the rule to depend on the state alone?",
        ),
        written=True,
    ),
)
