"""The key to sheet 15."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...learning.exploring import epsilon_greedy
from ...models.rewards import discounted_returns
from ...numerics.arrays import Floats
from ..judging import Key, Mistake
from ..task import Givens


def _target(g: Givens) -> float:
    return g.reward + g.gamma * g.V["station"]


def _targets(g: Givens) -> Floats:
    return g.reward + g.gamma * np.array([g.Q_next[g.next_action], max(g.Q_next.values())])


def _update(
    Q: Floats,
    step: Any,
    alpha: float,
    gamma: float,
    cuts: Callable[[bool, bool], bool] = lambda terminated, _: terminated,
    ahead: Callable[[Floats, int], float] = lambda row, _: row.max(),
) -> Floats:
    state, action, reward, after, *flags = step
    target, new = reward + gamma * ahead(Q[after], action) * (not cuts(*flags)), Q.copy()
    new[state, action] = (1 - alpha) * Q[state, action] + alpha * target
    return new


def _averages(episodes: Any, states: int, gamma: float, visits: slice = slice(1)) -> list[float]:
    samples: list[list[float]] = [[] for _ in range(states)]
    for episode in episodes:
        path, rewards = np.array(episode).T
        for state in range(states):
            samples[state] += discounted_returns(rewards, gamma)[path == state][visits].tolist()
    return [float(np.mean(returns or 0)) for returns in samples]


def _over_all_episodes(episodes: Any, states: int, gamma: float) -> Floats:
    return np.mean([_averages([episode], states, gamma) for episode in episodes], axis=0)


def _expected(reward: float, Q: Floats, ends: bool, gamma: float, epsilon: float) -> float:
    return reward + gamma * (not ends) * float(epsilon_greedy(Q, epsilon) @ Q)


def _page(g: Givens) -> float:
    return g.bought / (g.bought + g.left + g.via_advert)


KEYS = {
    "new_home": Key(
        lambda g: (1 - g.alpha) * g.V["home"] + g.alpha * _target(g),
        [
            Mistake("target for estimate", _target, "That is the target. Go only α of the way."),
            Mistake(
                "old estimate not subtracted",
                lambda g: g.V["home"] + g.alpha * _target(g),
                "You add α times the target. Add α times the gap between the "
                "target and the estimate.",
            ),
            Mistake(
                "no discount",
                lambda g: (1 - g.alpha) * g.V["home"] + g.alpha * (g.reward + g.V["station"]),
                "The station's estimate lies a step ahead, and needs discounting.",
            ),
        ],
        "She has learnt something about home before the journey is over.",
    ),
    "two_targets": Key(
        _targets,
        [
            Mistake(
                "swapped",
                lambda g: _targets(g)[::-1],
                "Those are the other way round. Which method uses the action really taken next?",
            ),
            Mistake(
                "max in both",
                lambda g: _targets(g)[[1, 1]],
                "The second is right. SARSA doesn't take the best action's value for granted.",
            ),
            Mistake(
                "no discount",
                lambda g: g.reward + (_targets(g) - g.reward) / g.gamma,
                "You picked the right entries, but they need discounting.",
            ),
        ],
        "That difference is the whole story of the cliff.",
    ),
    "q_update": Key(
        _update,
        [
            Mistake(
                "wrong flag",
                partial(_update, cuts=lambda _, truncated: truncated),
                "You still cut the future at a time limit, and not at a real ending.",
            ),
            Mistake(
                "no bootstrap from a truncated state",
                partial(_update, cuts=lambda terminated, truncated: terminated or truncated),
                "Endings are right now. But after a time limit the next state keeps its value.",
            ),
            Mistake(
                "bootstrap from a terminal state",
                partial(_update, cuts=lambda *_: False),
                "Time limits are right now. But after a real ending the target is "
                "the reward alone.",
            ),
            Mistake(
                "same action again",
                partial(_update, ahead=lambda row, action: row[action]),
                "You continue with the same action. Q-learning continues with the best one.",
            ),
        ],
        "That is all there is to Q-learning.",
    ),
    "first_visit": Key(
        _averages,
        [
            Mistake(
                "every visit",
                partial(_averages, visits=slice(None)),
                "You average the returns from every visit. That is a method too, but not this one.",
            ),
            Mistake(
                "last visit",
                partial(_averages, visits=slice(-1, None)),
                "You keep each state's last visit. "
                "Going backwards, that is the one you meet first.",
            ),
            Mistake(
                "averaged over all episodes",
                _over_all_episodes,
                "You divide by all the episodes. One that never visits a state says nothing of it.",
            ),
        ],
        "No estimate leans on any other.",
    ),
    "expected_target": Key(
        _expected,
        [
            Mistake(
                "max for mean",
                lambda reward, Q, ends, gamma, _: _expected(reward, Q, ends, gamma, 0),
                "That is Q-learning's target. This policy sometimes explores.",
            ),
            Mistake(
                "exploring among the others only",
                lambda r, Q, ends, gamma, e: _expected(
                    r, Q, ends, gamma, e * len(Q) / (len(Q) - 1)
                ),
                "You give the best action just 1 − ε. The random pick can land on it too.",
            ),
            Mistake(
                "whole share to each tied action",
                lambda r, Q, ends, gamma, e: (
                    r + gamma * (not ends) * (e * Q.mean() + (1 - e) * Q[Q.max() == Q].sum())
                ),
                "Where actions tie for the best, each gets the whole greedy share. They share it.",
            ),
            Mistake(
                "bootstrap from a terminal state",
                lambda reward, Q, _, gamma, epsilon: _expected(reward, Q, False, gamma, epsilon),
                "The average is right, but after a real ending there is nothing to average.",
            ),
        ],
        "It has SARSA's caution, with less of its noise.",
    ),
    "advert_values": Key(
        lambda g: [0, _page(g)],
        [
            Mistake(
                "advert's visitors left out",
                lambda g: [0, g.bought / (g.bought + g.left)],
                "The shop page's estimate learns from all its visits, those from the advert too.",
            ),
            Mistake(
                "both zero",
                lambda g: [0, 0],
                "The first is right. But TD's target for the advert is the shop page's estimate.",
            ),
            Mistake(
                "swapped",
                lambda g: [_page(g), 0],
                "Those are the other way round. Which method uses one estimate to make another?",
            ),
        ],
        "TD trusts the Markov property, and Monte Carlo trusts only what it saw.",
    ),
}
