"""The pictures of reward and decision processes: diagrams if those would be readable."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from ..numerics.outcomes import Outcomes
from . import svg
from .amounts import payment, writer
from .chains import MOST_IN_A_DIAGRAM, arrow_label, ring_seats, state_nodes
from .charts import MOST_BARS, bars, lines
from .diagram import Arrow, Node, legible_diagram
from .heat import block_map
from .palette import MUTED
from .picture import Picture, above, beside, caption
from .plots import scatter

_MOST_ARROWS, _MOST_POINTS = 40, 600


def draw_mrp(
    outcomes: Outcomes, states: pd.Index, gamma: float, values: Floats | None = None
) -> Picture:
    picture = None
    if len(states) <= MOST_IN_A_DIAGRAM and len(outcomes.target) <= _MOST_ARROWS:
        rewards = [_sole_reward(outcomes, state) for state in range(len(states))]
        in_states = values is None and None not in rewards
        nodes = _states(outcomes, states, values)
        if in_states:
            nodes = [
                node if node.note else replace(node, note=payment(reward or 0))
                for node, reward in zip(nodes, rewards, strict=True)
            ]
        arrows = [
            arrow
            for state in range(len(states))
            for arrow in _outcome_arrows(outcomes, state, state, values is None and not in_states)
        ]
        picture = legible_diagram(nodes, arrows, ring_seats(outcomes.matrix()))
    if picture is None:
        if values is not None:
            return draw_values(values, states)
        return _overview("A reward process with", outcomes, gamma)
    key = "States show rewards" if in_states else "Arrows show probability | reward"
    return _with_key(picture, "States show values" if values is not None else key, gamma)


def draw_mdp(
    outcomes: Outcomes,
    states: pd.Index,
    actions: pd.Index,
    gamma: float,
    values: Floats | None = None,
    pi: Floats | None = None,
    token: int | None = None,
) -> Picture:
    picture = None
    if len(states) <= MOST_IN_A_DIAGRAM and len(outcomes.target) <= _MOST_ARROWS // 2:
        nodes, arrows = _states(outcomes, states, values), []
        if token is not None:
            nodes[token] = replace(nodes[token], token=True)
        for pair in np.flatnonzero(outcomes.available).tolist():
            state, action = divmod(pair, len(actions))
            reward, box = _sole_reward(outcomes, pair), len(nodes)
            chance = 1.0 if pi is None else float(pi[state, action])
            note = "" if reward is None else payment(reward)
            nodes.append(Node(svg.short(actions[action]), MUTED, note=note, box=True))
            label, taken = arrow_label(chance) * (0 < chance < 1), pi is not None and chance > 0
            arrows.append(Arrow(state, box, label, highlighted=taken, faint=chance == 0))
            for arrow in _outcome_arrows(outcomes, pair, box, reward is None):
                certain = arrow.label == "1"
                arrows.append(replace(arrow, label=arrow.label * (not certain), faint=chance == 0))
        picture = legible_diagram(nodes, arrows, None)
    if picture is None and (values is not None or pi is not None):
        return draw_values(values, states, actions, None if pi is None else pi * outcomes.available)
    if picture is None:
        return _overview(f"An MDP with {len(actions):,} actions and", outcomes, gamma)
    key = "Ovals are states" + ", with their values" * (values is not None)
    return _with_key(picture, f"{key}. Boxes are actions, with their rewards", gamma)


def _with_key(picture: Picture, key: str, gamma: float) -> Picture:
    words = f"{key}. γ = {gamma:g}"
    return above(
        picture, caption(words, max(picture.width, svg.width_of(words) + 9), fill=MUTED), gap=4
    )


def _states(outcomes: Outcomes, states: pd.Index, values: Floats | None) -> list[Node]:
    notes = [""] * len(states) if values is None else map(writer(values, trim=True), values)
    return [
        replace(node, note="the end" if terminal else note)
        for node, note, terminal in zip(state_nodes(states), notes, outcomes.terminal, strict=True)
    ]


def _sole_reward(outcomes: Outcomes, pair: int) -> float | None:
    """The reward, if it is the same for every outcome."""
    rewards = outcomes.reward[outcomes.starts[pair] : outcomes.starts[pair + 1]]
    return None if len(set(rewards)) > 1 else float(rewards[:1].sum())


def _outcome_arrows(outcomes: Outcomes, pair: int, origin: int, with_rewards: bool) -> list[Arrow]:
    """An arrow to each next state. Where that comes with several rewards, it shows their mean."""
    own = slice(outcomes.starts[pair], outcomes.starts[pair + 1])
    arrows, targets = [], outcomes.target[own]
    for target in np.unique(targets).tolist():
        chances, rewards = (
            x[own][targets == target] for x in (outcomes.probability, outcomes.reward)
        )
        label = arrow_label(chances.sum())
        if with_rewards:
            mean = payment(np.average(rewards, weights=chances).round(12))
            label += f" | {'mean ' * (len(set(rewards)) > 1)}{mean}"
        if outcomes.ends[own][targets == target].any() and not outcomes.terminal[target]:
            label += ", ends" if outcomes.ends[own][targets == target].all() else ", may end"
        arrows.append(Arrow(origin, target, label, float(chances.sum())))
    return arrows


def _overview(kind: str, outcomes: Outcomes, gamma: float) -> Picture:
    rewards = outcomes.mean(outcomes.paid)[outcomes.available].round(12)
    summary = f"{kind} {outcomes.shape[0]:,} states. γ = {gamma:g}."
    summary += f" It has {len(outcomes.target):,} outcomes."
    if rewards.size:
        summary += (
            f" Expected rewards run from {payment(rewards.min())} to {payment(rewards.max())}."
        )
    return beside(block_map(outcomes.matrix()), caption(summary, 260))


def draw_values(
    values: Floats | None,
    states: pd.Index,
    actions: pd.Index | None = None,
    pi: Floats | None = None,
    width: float = 350,
) -> Picture:
    """Bars for a few states, each with its actions. For many, charts over their positions."""
    if values is not None and len(states) <= MOST_BARS:
        names = list(map(svg.short, states))
        if actions is not None and pi is not None:
            taken = (", ".join(map(svg.short, actions[row > 0])) for row in pi)
            names = [
                f"{name}: {own}".removesuffix(": ") for name, own in zip(names, taken, strict=True)
            ]
        return bars(pd.Series(values.round(10), names), width=width)
    charts, across = [], "position of the state"
    if values is not None:
        table = pd.DataFrame({"value": values.round(10)}).rename_axis(across)
        charts.append(lines(table, size=(width, 170)))
    if pi is not None and pi.any():
        points = np.argwhere(pi > 0)
        some = points[:: len(points) // _MOST_POINTS + 1]
        charts.append(scatter(some, "", across, "position of the action", (width, 190)))
    return above(*charts) if charts else caption("Every state is terminal.", width)
