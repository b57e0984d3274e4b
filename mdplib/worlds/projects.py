"""The three projects of the capstone. Sheet 16 tells their stories."""

from collections.abc import Sequence
from itertools import product

from ..models.mdp import MDP

MOST_WAITING, MOST_STAFF = 8, 5
CALLS = (0.1, 0.2, 0.3, 0.2, 0.1, 0.1)  # the chances of 0 to 5 new callers
MARKETS = {
    "rising": {"rising": 0.85, "flat": 0.12, "falling": 0.03},
    "flat": {"rising": 0.3, "flat": 0.5, "falling": 0.2},
    "falling": {"rising": 0.25, "flat": 0.25, "falling": 0.5},
}
SHARES = (0, 25, 50, 75, 100)
MOST_FATIGUE = 6


def call_centre(
    wage: float = 3,
    waiting: float = 2,
    lost: float = 20,
    call_in: float = 6,
    calls: Sequence[float] = CALLS,
    gamma: float = 0.98,
) -> MDP:
    """Ten minutes at a time. A state is (callers waiting, staff), and an action a change in staff.

    Each of the staff costs `wage`, and deals with one caller. Then each caller on hold costs
    `waiting`, and each who finds eight on hold is `lost`. Adding one to the staff costs `call_in`.

    >>> call_centre(wage=4).solve().error_bound <= 1e-6
    True
    """
    rows = []
    for queue, staff, change in product(
        range(MOST_WAITING + 1), range(1, MOST_STAFF + 1), (-1, 0, 1)
    ):
        if 1 <= (working := staff + change) <= MOST_STAFF:
            for callers, chance in enumerate(calls):
                unserved = max(queue + callers - working, 0)
                held = min(unserved, MOST_WAITING)
                cost = (
                    wage * working
                    + call_in * (change == 1)
                    + waiting * held
                    + lost * (unserved - held)
                )
                rows.append(((queue, staff), change, (held, working), chance, -cost))
    return MDP.from_outcomes(rows, gamma, start=(0, 2))


def portfolio(
    gains: Sequence[float] = (120, 20, -60),
    worry: float = 50,
    fee: float = 100,
    gamma: float = 0.99,
) -> MDP:
    """Month by month. A state is (market, percentage in stocks), and an action the new one.

    A fraction h earns h times the market's entry in `gains`, less `worry` × h² for the risk, less
    `fee` times the size of the change.

    >>> portfolio(fee=0).solve().error_bound <= 1e-6
    True
    """
    rows = [
        (
            (market, held),
            share,
            (after, share),
            chance,
            (gain * share - worry * share**2 / 100 - fee * abs(share - held)) / 100,
        )
        for (market, changes), gain in zip(MARKETS.items(), gains, strict=True)
        for held, share in product(SHARES, SHARES)
        for after, chance in changes.items()
    ]
    return MDP.from_outcomes(rows, gamma, start=("flat", 0))


def ad_fatigue(loud: float = 10, quiet: float = 6, fades: float = 0.9, quits: float = 0.001) -> MDP:
    """Visit by visit, until the visitor is gone. A state is her fatigue, from 0 to 6.

    An ad earns `loud` or `quiet`, times `fades` to the power of the fatigue. A loud one adds 3 to
    the fatigue, a quiet one adds 1, and none takes 2 off. Then she leaves for good with
    probability 0.02, plus `quits` times the square of the new fatigue.

    >>> ad_fatigue().solve().error_bound <= 1e-6
    True
    """
    rows: list[tuple[object, ...]] = []
    for fatigue in range(MOST_FATIGUE + 1):
        for ad, rate, tiring in ("loud", loud, 3), ("quiet", quiet, 1), ("none", 0, -2):
            after = min(max(fatigue + tiring, 0), MOST_FATIGUE)
            leaves, earns = 0.02 + quits * after**2, rate * fades**fatigue
            rows += [(fatigue, ad, after, 1 - leaves, earns), (fatigue, ad, "gone", leaves, earns)]
    return MDP.from_outcomes(rows, gamma=1, terminal="gone", start=0)
