"""Sheet 15: learning from experience."""

from typing import Any

from ..dice import Dice
from ..task import Task


def _trip(dice: Dice) -> dict[str, Any]:
    V = {"home": -dice.integer(20, 25), "station": -dice.integer(30, 38)}
    return {"V": V, "reward": -dice.integer(6, 9), "alpha": dice.percent(10, 30), "gamma": 0.9}


def _step(dice: Dice) -> dict[str, Any]:
    Q = {
        "left": dice.integer(1, 4),
        "straight": dice.integer(10, 15),
        "right": -dice.integer(20, 30),
    }
    return {
        "reward": -dice.integer(1, 3),
        "Q_next": Q,
        "next_action": "right",
        "gamma": dice.percent(80, 95),
    }


def _updates(dice: Dice) -> list[tuple[Any, ...]]:
    flags = (False, False), (True, False), (False, True), (True, True), (False, False)
    cases = []
    for n, pair in enumerate(flags):
        Q = dice.amounts(4, 1, 20).reshape(2, 2)
        Q[1].sort()  # so that repeating the action is not always the same as taking the best
        step = 0, n % 2, dice.integer(-9, -1), 1, *pair
        cases.append((Q, step, dice.percent(10, 60), dice.percent(50, 95)))
    return cases


def _episodes(dice: Dice) -> list[tuple[Any, ...]]:
    def paid(*paths: list[int]) -> list[list[tuple[int, int]]]:
        return [[(state, dice.integer(1, 9)) for state in path] for path in paths]

    return [
        (paid([0, 1]), 2, 0.5),
        (paid([0, 1, 0]), 2, 1),
        (paid([0, 2, 2, 0], [2, 3], [3]), 4, dice.percent(60, 95)),
    ]


def _rows(dice: Dice) -> list[tuple[Any, ...]]:
    shapes = ([0, 1], False), ([0, 1, 2, 3], False), ([0, 1, 2], True), ([0, 1, 0, 1], False)
    return [
        (
            dice.integer(1, 9),
            dice.amounts(4, 1, 20)[entries],
            ends,
            dice.percent(50, 95),
            dice.percent(10, 40),
        )
        for entries, ends in shapes
    ]


def _visits(dice: Dice) -> dict[str, Any]:
    return {
        "via_advert": dice.integer(2, 4),
        "bought": dice.integer(9, 15),
        "left": dice.integer(3, 7),
    }


TASKS = (
    Task(
        "new_home",
        "One TD step",
        (
            "The target is the reward, plus γ times the estimate for the station.",
            "Move the estimate for home a fraction α of the way from where it is to that target.",
        ),
        _trip,
    ),
    Task(
        "two_targets",
        "One step, two targets",
        (
            "Both are the reward plus γ times one entry of `Q_next`.",
            "One method asks what the agent will do next, and the other what it would best do.",
        ),
        _step,
    ),
    Task(
        "q_update",
        "Find the bug",
        (
            "Work out the example's target by hand. Which branch should it take?",
            "Which flag says that nothing follows?",
        ),
        make_trials=_updates,
        keeps_arguments=True,
    ),
    Task(
        "first_visit",
        "First visits",
        (
            "Go through each episode backwards, with G = reward + γ G.",
            "Keep one return for each state in each episode: that from its earliest visit.",
            "Divide each state's total by the number of episodes in which it appeared.",
        ),
        make_trials=_episodes,
    ),
    Task(
        "expected_target",
        "A third algorithm",
        (
            "You need the mean of `Q_next`, weighted by the ε-greedy probabilities of sheet 14.",
            "Or split it in two: what is a greedy choice worth, and what is a random one worth?",
        ),
        make_trials=_rows,
    ),
    Task(
        "advert_values",
        "The same data, two answers",
        (
            "Monte Carlo looks only at the returns that followed the advert. What were they?",
            "TD settles where each state's estimate is the mean of its targets. "
            "Do the shop page first.",
            "The visitors from the advert were on the shop page too.",
        ),
        _visits,
    ),
    Task(
        "careless",
        "Learning from someone else's driving",
        (
            "Which of the two targets depends on what the driver did next?",
            "What is the estimate for an action that is never taken? Does the max know that?",
        ),
        written=True,
    ),
)
