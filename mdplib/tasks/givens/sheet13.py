"""Sheet 13: agents and environments."""

from typing import Any

from ...models.mdp import MDP
from ..dice import Dice
from ..task import Task


def _drone(dice: Dice) -> dict[str, Any]:
    bins, settings = dice.integer(6, 9), dice.integer(3, 5)
    return {"sensors": dice.integer(4, 6), "bins": bins, "motors": 3, "settings": settings}


def _old_steps(dice: Dice) -> list[tuple[Any, ...]]:
    limit, lives = "TimeLimit.truncated", {"lives": dice.integer(1, 99)}
    return [
        (False, {}),
        (True, {limit: True}),
        (True, lives),
        (True, {limit: False}),
        (False, lives),
    ]


def _logs(dice: Dice) -> list[tuple[Any, ...]]:
    flags = (False, False), (False, True), (True, False), (True, True)
    log = [(dice.integer(-5, 5), n % 3, *pair) for n, pair in enumerate(flags)]
    return [(steps, dice.amounts(3).tolist(), dice.percent(50, 95)) for steps in (log[:2], log)]


def _games(dice: Dice) -> list[tuple[Any, ...]]:
    from gymnasium.wrappers import TimeLimit

    # A corridor in which action 1 strides two cells. Some games reach its end, and some don't.
    pay = dice.amounts(12)
    rows = [
        (cell, action, min(cell + 1 + action, 6), chance, pay[2 * cell + action] + luck)
        for cell in range(6)
        for action in (0, 1)
        for chance, luck in ((0.5, 0), (0.5, 20))
    ]
    corridor = MDP.from_outcomes(rows, 1, terminal=6, start=0)
    games = ([0, 1, 0, 1, 0, 0, 0], 10), ([0] * 7, 3), ([1, 0, 0, 0, 0, 1, 0], 5)
    return [
        (TimeLimit(corridor.to_gymnasium(), limit), policy, dice.integer(1, 999))
        for policy, limit in games
    ]


def _entries(dice: Dice) -> list[tuple[Any, ...]]:
    shapes = [(0, False), (1, False)], [(0, False), (2, True)], [(1, False), (1, False), (0, False)]
    cases = []
    for shape in shapes:
        parts = zip(
            dice.distribution(len(shape)).tolist(), shape, dice.amounts(3).tolist(), strict=False
        )
        outcomes = [(chance, after, reward, ends) for chance, (after, ends), reward in parts]
        cases.append((outcomes, dice.amounts(3, 11, 30).tolist(), dice.percent(50, 95)))
    return cases


TASKS = (
    Task(
        "table_size",
        "How large a table?",
        (
            "With two sensors of 10 bins each, how many different readings are there?",
            "Count the states, count the actions, and multiply.",
        ),
        _drone,
    ),
    Task(
        "two_flags",
        "From four values to five",
        (
            "`info.get(key, False)` gives False if the key is missing.",
            "An episode terminated if it is done, and it wasn't the time limit that did it.",
        ),
        make_trials=_old_steps,
    ),
    Task(
        "targets",
        "Find the bug",
        (
            "Which of the two flags says that there is no future?",
            "The other flag shouldn't affect the target at all.",
        ),
        make_trials=_logs,
    ),
    Task(
        "one_episode",
        "Write the loop",
        (
            "`env.reset(seed=seed)` returns two values, and `env.step(action)` five. "
            "Do pass the seed.",
            "Record the reward before you look at the flags, and stop if either is true.",
        ),
        make_trials=_games,
    ),
    Task(
        "q_value",
        "Read the table yourself",
        (
            "Each outcome has a target, just as each step of a log does.",
            "Weigh the targets by their probabilities, and add them up.",
        ),
        make_trials=_entries,
    ),
    Task(
        "best_chance",
        "A tighter limit",
        (
            "`MDP.from_gymnasium` doesn't read the time limit. Which γ makes a value a chance?",
            "Lesson 12's `solve` takes a `horizon`. The start is state 0.",
        ),
        lambda dice: {"limit": dice.integer(20, 45)},
        by_hand=False,
    ),
    Task(
        "aliased",
        "Two rooms that look alike",
        (
            "Suppose that the policy says 'right' in the cells that look alike. "
            "Follow it from each.",
            "What could make the robot act differently on two visits that look the same?",
        ),
        written=True,
    ),
)
