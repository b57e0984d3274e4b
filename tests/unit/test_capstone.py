"""The maze chase and the capstone's worlds follow their stories, and so do their explorers."""

import math

import gymnasium as gym
import numpy as np
import pytest

from mdplib import MDP, explore, worlds
from mdplib.worlds.chase import Board


@pytest.fixture(scope="module")
def chase():
    return worlds.maze_chase()


def test_the_ghost_hunts_seven_times_in_ten(chase):
    start = chase.states[0]
    ghosts = {after.ghost: chance for after, chance, _ in chase.outcomes(start, "up")}
    assert ghosts == pytest.approx({(1, 2): 0.775, (0, 1): 0.075, (0, 3): 0.075, (0, 2): 0.075})


def test_dots_captures_and_the_end(chase):
    last_dot = Board((4, 1), (3, 0), ((4, 0),))
    assert chase.outcomes(last_dot, "left") == [(Board((4, 0), (3, 0), ()), 1, 9)]
    walking_in = Board((4, 1), (4, 2), ((4, 0),))
    assert chase.outcomes(walking_in, "right") == [(Board((4, 2), (4, 2), ((4, 0),)), 1, -31)]
    assert all(board.you == board.ghost or not board.dots for board in chase.terminal)


def test_perfect_play_is_never_caught_and_near_the_shortest_tour(chase):
    scores = chase.sample_returns(chase.solve().policy, 500, seed=0)
    assert 20 < scores.mean() < scores.max() <= 40 - 14
    assert scores.min() > 0


def test_the_dark_hides_a_distant_ghost(chase, fiddle):
    game = explore(chase)
    assert "o.M.o" in game.picture.text
    game.light.value = 1
    assert "o???o\n?#?#?\n?????\n?#.#?\no.@.o" in game.picture.text
    game.click("2")
    assert "Now in: (4, 1)" in game.picture.text
    fiddle(game, times=60)


def test_a_week_of_the_shop():
    outcomes = {left: rest for left, *rest in worlds.inventory().outcomes(1, 1)}
    none, one = math.exp(-3), 3 * math.exp(-3)
    assert outcomes[2] == pytest.approx([none, -550 - 20])
    assert outcomes[1] == pytest.approx([one, 400 - 550 - 10])
    assert outcomes[0] == pytest.approx([1 - none - one, 800 - 550])


def test_the_shops_optimum_is_the_best_of_all_two_number_rules():
    shop = worlds.inventory()
    rules = [(low, full) for low in range(6) for full in range(10, 19)]
    worths = [
        shop.evaluate(lambda stock, s=s, S=S: (S - stock) * (stock <= s)).values[0]
        for s, S in rules
    ]
    assert rules[np.argmax(worths)] == (2, 14)
    assert max(worths) == pytest.approx(shop.solve().values[0])


def test_the_shop_explorer_states_the_rule(fiddle):
    explorer = explore(worlds.inventory())
    assert "2 or less, fill it up to 14" in explorer.picture.text
    explorer.price.value = 250
    assert "Never order" in explorer.picture.text
    fiddle(explorer, times=20)


def chasing(state):
    queue, staff = state
    return (queue >= 3 and staff < 5) - (queue == 0 and staff > 1)


@pytest.mark.parametrize(
    ("make", "rule"),
    [
        (worlds.inventory, lambda stock: 10 * (stock == 0)),
        (worlds.call_centre, chasing),
        (worlds.portfolio, lambda state: {"rising": 100, "flat": 25, "falling": 0}[state[0]]),
        (worlds.ad_fatigue, "loud"),
    ],
)
def test_each_optimum_beats_its_rule_of_thumb_in_simulation(make, rule):
    mdp = make()
    best, thumb = (mdp.sample_returns(p, 2000, seed=0).mean() for p in (mdp.solve().policy, rule))
    assert best - thumb > 0.05 * abs(thumb)
    assert best == pytest.approx(mdp.solve().values @ mdp.start, rel=0.05)


def test_pulling_arms_against_the_agents(fiddle):
    game = explore(worlds.bandit([1, 1]))
    for _ in range(105):
        game.arms[0].click()
    assert "Game over" in game.picture.text
    assert "you: 100; greedy: 100; ε = 0.1: 100; UCB: 100" in game.picture.text
    game = explore(worlds.bandit([0, 1]))
    game.epsilon.value = 1
    assert game.picture.text.split("mean regret ends at ")[1][:2] in ("49", "50")
    fiddle(game, times=10)


def test_the_learnt_table_comes_to_match_the_optimal_one():
    explorer = explore(worlds.trap_grid(), "learn")
    explorer.epsilon.value, explorer.steps.value = 1, 100_000
    learnt, optimal = (part.splitlines()[:4] for part in explorer.picture.text.split("Grid\n")[1:])
    assert learnt == optimal
    explorer.steps.value = 0
    assert "tried 0 of the 56 actions, and its greedy policy loses 6.495" in explorer.picture.text


@pytest.mark.parametrize("view", ["learn", "play", "backup", "evaluate", "policy", "race"])
def test_explorers_take_a_gymnasium_model(view, fiddle):
    fiddle(explore(MDP.from_gymnasium(gym.make("FrozenLake-v1"), 0.9), view), times=8)


@pytest.mark.parametrize("make", [worlds.student_mdp, worlds.ad_fatigue, worlds.call_centre])
def test_the_learning_explorer_takes_any_mdp(make, fiddle):
    fiddle(explore(make(), "learn"), times=6)
