"""The key to sheet 13."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ...models.mdp import MDP
from ..judging import Key, Mistake

_LIMIT = "TimeLimit.truncated"

Outcome = tuple[float, int, float, bool]


def _targets(log: Any, v: list[float], gamma: float, cuts: Callable[[bool, bool], bool]) -> Any:
    return [reward + gamma * v[after] * (not cuts(*flags)) for reward, after, *flags in log]


def _episode(env: Any, policy: list[int], seed: int, fault: str = "") -> list[float]:
    first = observation = env.reset(seed=seed)[0]
    rewards = []
    while True:
        action = policy[first if fault == "stale" else observation]
        observation, reward, terminated, truncated, _ = env.step(action)
        rewards.append(reward)
        if terminated or (truncated and fault != "overrun"):
            return rewards


def _q(outcomes: list[Outcome], v: list[float], gamma: float) -> float:
    return sum(p * (reward + gamma * v[after] * (not ends)) for p, after, reward, ends in outcomes)


@cache
def _lake() -> MDP:
    import gymnasium

    return MDP.from_gymnasium(gymnasium.make("FrozenLake-v1"), 1)


KEYS = {
    "table_size": Key(
        lambda g: g.bins**g.sensors * g.settings**g.motors,
        [
            Mistake(
                "multiplied, not raised",
                lambda g: g.bins * g.sensors * g.settings * g.motors,
                "Any bin of one sensor can go with any bin of the next, so each sensor multiplies "
                "the count by the number of bins.",
            ),
            Mistake(
                "states only",
                lambda g: g.bins**g.sensors,
                "That is the number of states. Each needs an entry for every action.",
            ),
            Mistake(
                "one motor at a time",
                lambda g: g.bins**g.sensors * g.settings * g.motors,
                "Your states are right. An action is a setting for every motor at once.",
            ),
        ],
        "And that is a very coarse drone.",
    ),
    "two_flags": Key(
        lambda done, info: (done > info.get(_LIMIT, False), info.get(_LIMIT, False)),
        [
            Mistake(
                "done taken for terminated",
                lambda done, info: (done, info.get(_LIMIT, False)),
                "You report a time limit as terminated too. It was stopped, and didn't end.",
            ),
            Mistake(
                "entry's presence taken for its value",
                lambda done, info: (done and _LIMIT not in info, _LIMIT in info),
                "You test whether the entry is there. It can be there, and be False.",
            ),
            Mistake(
                "None for False",
                lambda done, info: (done and not info.get(_LIMIT), info.get(_LIMIT)),
                "Where the entry is missing you return None, and not False. Give `get` a default.",
            ),
            Mistake(
                "other order",
                lambda done, info: (info.get(_LIMIT, False), done > info.get(_LIMIT, False)),
                "The flags are right, but in the other order. `terminated` comes first.",
            ),
        ],
        "Code that ignored `info` could never tell the two apart.",
    ),
    "targets": Key(
        partial(_targets, cuts=lambda terminated, _: terminated),
        [
            Mistake(
                "truncated taken for terminated",
                partial(_targets, cuts=lambda terminated, truncated: terminated or truncated),
                "You still cut off the future at a time limit. The next state keeps its value.",
            ),
            Mistake(
                "never cut",
                partial(_targets, cuts=lambda *_: False),
                "Now you add a future to every step, even one that really ended the episode.",
            ),
            Mistake(
                "ending at the limit missed",
                partial(_targets, cuts=lambda terminated, truncated: terminated and not truncated),
                "Nearly. A step that terminates has no future, even if the time ran out as well.",
            ),
        ],
        "Reset on either flag, but cut the future on only one.",
    ),
    "one_episode": Key(
        _episode,
        [
            Mistake(
                "time limit ignored",
                partial(_episode, fault="overrun"),
                "You play on past the time limit. Stop when the episode is truncated, too.",
            ),
            Mistake(
                "last reward dropped",
                lambda *game: _episode(*game)[:-1],
                "The last reward is missing. The step that ends the episode pays too.",
            ),
            Mistake(
                "observation not updated",
                partial(_episode, fault="stale"),
                "You keep taking the action for the first observation. Each step brings a new one.",
            ),
            Mistake(
                "total for list",
                lambda *game: sum(_episode(*game)),
                "That is the right total. The task asks for the list of the rewards.",
            ),
        ],
        "That loop runs any environment there is.",
    ),
    "q_value": Key(
        _q,
        [
            Mistake(
                "ending ignored",
                lambda outcomes, v, gamma: _q([(*o[:3], False) for o in outcomes], v, gamma),
                "You add the next state's value even where the outcome terminates.",
            ),
            Mistake(
                "repeated state overwritten",
                lambda outcomes, v, gamma: _q([*{o[1]: o for o in outcomes}.values()], v, gamma),
                "Where a next state is listed twice you keep only one entry. Both can happen.",
            ),
            Mistake(
                "last reward dropped",
                lambda outcomes, v, gamma: _q([o for o in outcomes if not o[3]], v, gamma),
                "You skip the outcomes that terminate. They have no future, but they do pay.",
            ),
        ],
        "With that, you could write value iteration straight on Gymnasium's table.",
    ),
    "best_chance": Key(
        lambda g: _lake().solve(horizon=g.limit).values[0],
        [
            Mistake(
                "no limit",
                lambda g: _lake().solve().values[0],
                "That is the chance with no limit. The model doesn't know of it unless you say.",
            ),
            Mistake(
                "clock not watched",
                lambda g: (
                    _lake().evaluate(_lake().with_gamma(0.99).solve().policy, g.limit).values[0]
                ),
                "That is the lesson's policy, which ignores the clock. "
                "One that counts its steps can do better.",
            ),
            Mistake(
                "discounted",
                lambda g: _lake().with_gamma(0.99).solve(horizon=g.limit).values[0],
                "That is a discounted value. A late win is as much a win as an early one.",
            ),
        ],
        "A score means little until you know the time limit.",
    ),
}
