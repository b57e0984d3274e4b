"""The key to sheet 10."""

from typing import Any

import numpy as np

from ...models.mdp import MDP
from ...numerics.arrays import Floats
from ..judging import Key, Mistake
from ..task import Givens


def _leap(g: Givens, now: float, later: float) -> float:
    return sum(chance * (now * reward + later * g.v[after]) for after, chance, reward in g.leap)


def _evaluated(P: Floats, R: Floats, pi: Floats, gamma: float) -> Any:
    return MDP(P, R, gamma).evaluate(pi)


def _unbeaten(g: Givens, strictly: bool = False) -> list[str]:
    rows = g.values.to_numpy()
    gaps = rows[None] - rows[:, None]
    beaten = (gaps.min(axis=2) > 0) if strictly else (gaps.min(axis=2) >= 0) & gaps.any(axis=2)
    return g.values.index[~beaten.any(axis=1)].tolist()


def _sale(g: Givens, lowest: int = 1) -> float:
    rows = [
        (
            "unsold",
            "wait",
            "sold" if n >= lowest else "unsold",
            chance,
            offer * (n >= lowest) - g.fee,
        )
        for n, (offer, chance) in enumerate(zip(g.offers, g.chances, strict=True))
    ]
    return float(MDP.from_outcomes(rows, 1, terminal="sold").evaluate("wait").values["unsold"])


KEYS = {
    "lunch_value": Key(
        lambda g: np.average(g.q, weights=g.pi),
        [
            Mistake(
                "max for mean",
                lambda g: max(g.q),
                "That is the best action's value. This policy seldom takes the best action.",
            ),
            Mistake(
                "plain mean",
                lambda g: np.mean(g.q),
                "That is the value of picking evenly. This policy has favourites.",
            ),
            Mistake(
                "likeliest action only",
                lambda g: g.q[0],
                "That is the value of the likeliest action. The others happen sometimes too.",
            ),
        ],
        "A policy is charged for its bad habits.",
    ),
    "leap_value": Key(
        lambda g: _leap(g, 1, g.gamma),
        [
            Mistake(
                "no discount",
                lambda g: _leap(g, 1, 1),
                "The values of the next states lie a step ahead, and need discounting.",
            ),
            Mistake(
                "reward discounted",
                lambda g: _leap(g, g.gamma, g.gamma),
                "You discounted the leap's own reward. Only what comes after it is discounted.",
            ),
            Mistake(
                "reward left out",
                lambda g: _leap(g, 0, g.gamma),
                "That is what the future is worth. The leap itself pays something too.",
            ),
            Mistake(
                "best outcome",
                lambda g: 5 + g.gamma * g.v["top"],
                "That is the luckiest outcome. She picks the action, but not how it turns out.",
            ),
        ],
        "The policy is all inside v already.",
    ),
    "q_sweep": Key(
        lambda P, R, pi, gamma, q: MDP(P, R, gamma).lookahead((pi * q).sum(axis=1)),
        [
            Mistake(
                "max for mean",
                lambda P, R, pi, gamma, q: R + gamma * P @ q.max(axis=1),
                "That still assumes that the best action is taken next. The policy decides that.",
            ),
            Mistake(
                "plain mean",
                lambda P, R, pi, gamma, q: R + gamma * P @ q.mean(axis=1),
                "An average is right, but this one ignores the policy's probabilities.",
            ),
            Mistake(
                "likeliest action only",
                lambda P, R, pi, gamma, q: R + gamma * P @ q[np.arange(len(q)), pi.argmax(axis=1)],
                "You follow only the policy's favourite action. Average over all that it may do.",
            ),
            Mistake(
                "weighted and then averaged",
                lambda P, R, pi, gamma, q: R + gamma * P @ (pi * q).mean(axis=1),
                "Once the terms are weighted by the policy, add them; don't average them again.",
            ),
        ],
        "Repeat that, and it converges to the policy's action values.",
    ),
    "action_values": Key(
        lambda *case: _evaluated(*case).q,
        [
            Mistake(
                "state values",
                lambda *case: _evaluated(*case).values,
                "Those are the state values. One more half-step gives a value for each action.",
            ),
            Mistake(
                "max for mean",
                lambda P, R, pi, gamma: MDP(P, R, gamma).solve().q,
                "Those assume the best action at every later step. This policy does otherwise.",
            ),
            Mistake(
                "plain mean",
                lambda P, R, pi, gamma: _evaluated(P, R, np.full_like(pi, 1 / len(pi.T)), gamma).q,
                "Those belong to the random policy. Weigh the actions by `pi`.",
            ),
            Mistake(
                "last discount dropped",
                lambda P, R, pi, gamma: R + P @ _evaluated(P, R, pi, gamma).values.to_numpy(),
                "Your v is right. In going from v to q, the next state's value needs its γ.",
            ),
        ],
        "That is `evaluate(policy).q`.",
    ),
    "unbeaten": Key(
        _unbeaten,
        [
            Mistake(
                "best total",
                lambda g: [g.values.sum(axis=1).idxmax()],
                "That one has the best total. But a policy that beats it "
                "somewhere isn't ruled out.",
            ),
            Mistake(
                "ties count as a defence",
                lambda g: _unbeaten(g, strictly=True),
                "One of these can go. Another ties with it in two states, and wins in the third.",
            ),
        ],
        "None of the three is as good as another, so none of them can be optimal.",
        unordered=True,
    ),
    "sale_value": Key(
        _sale,
        [
            Mistake(
                "first offer taken",
                lambda g: _sale(g, lowest=0),
                "That is the value of taking any offer. This policy turns the lowest one down.",
            ),
            Mistake(
                "one day only",
                lambda g: np.dot(g.offers[1:], g.chances[1:]) - g.fee,
                "That counts a refusal as the end. You still have the bicycle, and try again.",
            ),
            Mistake(
                "one fee only",
                lambda g: np.average(g.offers[1:], weights=g.chances[1:]) - g.fee,
                "You pay the fee once. It is due on every day until the sale.",
            ),
            Mistake(
                "no fee on the last day",
                lambda g: _sale(g) + g.fee,
                "You are one fee short. It is paid in the morning, on the day of the sale too.",
            ),
        ],
        "Would it pay to hold out for the top offer? That is the next lesson's kind of question.",
        tolerance=0.0051,
    ),
}
