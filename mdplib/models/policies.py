"""From a policy as people write it to a table of probabilities, by state and action."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import numpy as np
import pandas as pd

from ..errors import ModelError
from ..numerics.arrays import Floats, Ints, Mask
from . import checks
from .assembly import Names
from .names import is_one_name, listing, position, positions, quoted
from .tables import labelled, real_numbers

STEPS_LEFT = "steps left"


def watches_the_clock(policy: Any) -> bool:
    return isinstance(policy, pd.DataFrame) and policy.index.name == STEPS_LEFT


def probabilities(policy: Any, names: Names, available: Mask) -> Floats:
    """π(a|s), checked. The rows of terminal states are 0, whatever the policy says of them."""
    acting = available.sum(axis=1) > 0
    pi = np.where(acting[:, None], _table(policy, names, available), 0)
    if (bad := checks.first_bad(pi.ravel())) is not None:
        raise ModelError(
            f"The policy gives {names.of(bad)} probability {pi.ravel()[bad]:g}. "
            "It must be a number from 0 to 1."
        )
    if (forbidden := (pi > 0) & ~available).any():
        pair = int(forbidden.argmax())
        options = listing(names.actions[available[pair // len(names.actions)]])
        raise ModelError(
            f"The policy takes {names.of(pair)}, where it is not available. Choose from {options}."
        )
    sums = np.where(acting, pi.sum(axis=1), 1)
    if (silent := sums == 0).any():
        raise ModelError(
            f"The policy does not say what to do in {listing(names.states[silent])}. Give it an "
            "action for every state that has a choice."
        )
    worst = int(np.abs(sums - 1).round(12).argmax())
    fault = f"In {quoted(names.states[worst])} the policy's probabilities sum to {sums[worst]:g}"
    if abs(sums[worst] - 1) > checks.ALLOWANCE:
        raise ModelError(f"{fault}, not 1. Mend that row.")
    if abs(sums[worst] - 1) > checks.QUIET_ALLOWANCE:
        checks.notify(f"{fault}. That is the worst row; all were rescaled to sum to 1.")
    return pi / sums[:, None]


def action_names(policy: Ints, actions: pd.Index, terminal: Mask) -> Any:
    """The names of the actions at these positions, with None where the state is terminal."""
    return np.where(terminal, None, actions.to_numpy(object)[policy])


def single_actions(pi: Floats, states: pd.Index) -> Ints:
    """The position of the one action that a deterministic policy takes in each state."""
    if (mixed := (pi > 0).sum(axis=1) > 1).any():
        raise ModelError(
            f"This needs a deterministic policy, but yours picks at random in "
            f"{listing(states[mixed])}. `mdp.greedy(mdp.evaluate(policy).values)` makes one of it."
        )
    return pi.argmax(axis=1)


def _table(policy: Any, names: Names, available: Mask) -> Floats:
    states, acting = names.states, available.any(axis=1)
    if watches_the_clock(policy):
        raise ModelError(
            "This policy depends on the steps left, so only `evaluate` with a `horizon` takes it. "
            "For one of its rows, write `policy.loc[steps_left]`."
        )
    if isinstance(policy, Mapping | pd.Series):
        rows = positions(states, policy.keys(), once=True)
        choices = list(policy.values()) if isinstance(policy, Mapping) else policy.tolist()
        return _from_choices(rows, choices, names, available)
    if callable(policy):
        choices = [policy(state) for state in states[acting]]
        return _from_choices(np.flatnonzero(acting), choices, names, available)
    if is_one_name(policy):
        return np.eye(len(names.actions))[[position(names.actions, policy, "action")]]
    if isinstance(policy, np.ndarray) and policy.ndim == 1:
        policy = policy.tolist()
    if isinstance(policy, Sequence) and not all(_is_row(entry, names.actions) for entry in policy):
        if len(policy) != len(states):
            raise ModelError(f"The policy lists {len(policy)} actions, for {len(states)} states.")
        return _from_choices(np.arange(len(states)), policy, names, available)
    table = labelled(policy, states, names.actions, "action")
    if table is None or table.shape != available.shape:
        raise ModelError(
            "Give the policy as a dict of state to action, or as a table of probabilities with "
            f"shape {available.shape}: a row for each state, and a column for each action."
        )
    return table


def _is_row(entry: Any, actions: pd.Index) -> bool:
    """A row of probabilities may be a tuple, but so may the name of an action."""
    if isinstance(entry, tuple):
        return not (is_one_name(entry) and entry in actions)
    return isinstance(entry, list | np.ndarray)


def _from_choices(rows: Ints, choices: Sequence[Any], names: Names, available: Mask) -> Floats:
    """A choice is an action, a dict of action to probability, a row, or several taken evenly."""
    place = {action: column for column, action in enumerate(names.actions)}
    pi, options = np.zeros(available.shape), available.sum(axis=1)
    for row, choice in zip(rows.tolist(), choices, strict=True):
        if options[row] == 0 or choice is None:
            continue
        if is_one_name(choice) and choice in place:
            pi[row, place[choice]] = 1
        else:
            pi[row] = _mixture(choice, names.states[row], names.actions)
    # Where there is only one action, it goes without saying.
    unsaid = options == 1
    unsaid[rows[[choice is not None for choice in choices]]] = False
    return np.where(unsaid[:, None], available, pi)


def _as_row(choice: Any, state: object, actions: pd.Index) -> Floats | None:
    """The choice as a probability for each action, unless it is a list of actions' names."""
    row = real_numbers(choice) if isinstance(choice, list | tuple | np.ndarray) else None
    if row is None or row.shape != actions.shape:
        return None
    if np.asarray(choice).dtype.kind == "f" or set(row) != set(actions):
        return row
    if row.tolist() in ([0, 1], [1, 0]) and not isinstance(choice, tuple):
        raise ModelError(
            f"The policy's choice in {quoted(state)} could be probabilities or actions. Write "
            "probabilities as floats, such as [0.0, 1.0], and actions as a set, such as {0, 1}."
        )
    return None


def _mixture(choice: Any, state: object, actions: pd.Index) -> Floats:
    if (row := _as_row(choice, state, actions)) is not None:
        return row
    if not isinstance(choice, Mapping | pd.Series):
        choice = choice.tolist() if isinstance(choice, np.ndarray) else choice
        several = choice if isinstance(choice, list | tuple | Set) else [choice]
        choice = pd.Series(1 / max(len(several), 1), pd.Index(list(several), tupleize_cols=False))
    weights, row = real_numbers([weight for _, weight in choice.items()]), np.zeros(len(actions))
    try:
        if weights is None or weights.ndim != 1:
            raise ModelError("Each action's probability must be a number.")
        np.add.at(row, positions(actions, choice.keys(), "action"), weights)
    except ModelError as error:
        raise ModelError(f"The policy's choice in {quoted(state)} is not valid. {error}") from None
    return row
