"""Both ways between MDPs and the real Gymnasium."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from mdplib import MDP, ModelError, gridworld, worlds


def play(env, choose, episodes):
    """Each episode's total, where `choose` is given the observation and the steps so far."""
    env.reset(seed=0)
    totals = np.zeros(episodes)
    for episode in range(episodes):
        observation, time, over = env.reset()[0], 0, False
        while not over:
            observation, reward, *flags, _ = env.step(choose(observation, time))
            totals[episode], time, over = totals[episode] + reward, time + 1, any(flags)
    return totals


def assert_near_mean(samples, mean):
    assert abs(samples.mean() - mean) <= 4 * samples.std() / np.sqrt(len(samples)) + 1e-9


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("FrozenLake-v1", 14 / 17),
        ("FrozenLake8x8-v1", 1),
        ("CliffWalking-v1", -13),
        ("Taxi-v4", 7.93),
    ],
)
def test_the_optimal_value_of_the_start(name, published):
    env = gym.make(name)
    mdp = MDP.from_gymnasium(env, gamma=1)
    assert mdp.states == list(range(env.observation_space.n))
    assert mdp.actions == list(range(env.action_space.n))
    solution = mdp.solve()
    assert solution.values @ mdp.start == pytest.approx(published, abs=1e-9)
    assert mdp.evaluate(solution.policy).values @ mdp.start == pytest.approx(published, abs=1e-9)


def test_the_lake_under_its_time_limit():
    lake = MDP.from_gymnasium(gym.make("FrozenLake-v1"), gamma=1)
    assert lake.solve(horizon=100).values[0] == pytest.approx(0.74419, abs=5e-6)
    patient = lake.with_gamma(0.99).solve().policy
    assert lake.evaluate(patient, horizon=100).values[0] == pytest.approx(0.740, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "limit", "episodes"),
    [
        ("FrozenLake-v1", 30, 1500),
        ("FrozenLake8x8-v1", 100, 400),
        ("CliffWalking-v1", 20, 2),
        ("CliffWalkingSlippery-v1", 60, 400),
        ("Taxi-v4", 12, 1000),
    ],
)
def test_a_solved_policy_earns_its_prediction_in_gymnasium(name, limit, episodes):
    env = gym.make(name, max_episode_steps=limit)
    mdp = MDP.from_gymnasium(env, gamma=1)
    steady, timed = mdp.solve().policy, mdp.solve(horizon=limit)
    actions, table = steady.tolist(), timed.policy.to_numpy()
    predicted = mdp.evaluate(steady, horizon=limit).values @ mdp.start
    assert_near_mean(play(env, lambda state, _: actions[state], episodes), predicted)
    watching = play(env, lambda state, time: table[limit - time - 1, state], episodes)
    assert_near_mean(watching, timed.values @ mdp.start)


def test_a_next_state_listed_twice_keeps_both_rewards():
    cliff = MDP.from_gymnasium(gym.make("CliffWalkingSlippery-v1"), gamma=1)
    up = 0  # from the start it may slip left into the wall, or right over the cliff
    assert cliff.rewards.loc[36, up] == pytest.approx(-34)
    assert cliff.under(up).chain.to_frame().loc[36, 36] == pytest.approx(2 / 3)
    assert set(cliff.sample_returns(up, 100, horizon=1, seed=0)) == {-1, -100}


def test_outcomes_of_probability_zero_are_dropped():
    dry = MDP.from_gymnasium(gym.make("FrozenLake-v1", success_rate=1), gamma=0.9)
    assert dry.outcomes(0, 2) == [(1, 1, 0)]
    assert dry.solve().values[0] == pytest.approx(0.9**5)


def test_a_lake_is_drawn_with_its_own_order_of_moves():
    lake = MDP.from_gymnasium(gym.make("FrozenLake-v1", desc=["SFH", "FFG"]), gamma=0.9)
    same = gridworld(["S.X", "..G"], 0.9, step=0, goal=1, trap=0, slip=2 / 3)
    assert lake.solve().draw().text == same.solve().draw().text
    assert lake.draw_q(lake.solve().q).text == same.draw_q(same.solve().q).text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gym.make("Blackjack-v1"), "does not publish a table"),
        (lambda: gym.make("Pendulum-v1"), "bins"),
        (lambda: "Taxi-v4", "gymnasium.make"),
        (lambda: gym.make("Taxi-v4", fickle_passenger=True), "fickle"),
        (lambda: gym.wrappers.ClipReward(gym.make("Taxi-v4"), -1, 1), "ClipReward may change"),
    ],
)
def test_what_cannot_be_read_is_explained(make, message):
    with pytest.raises(ModelError, match=message):
        MDP.from_gymnasium(make(), 0.9)


MODELS = {
    "student": worlds.student_mdp,
    "grid": worlds.four_by_three,
    "no start": worlds.two_corners,
    "continuing": worlds.forest,
    "many unavailable": lambda: worlds.gambler(goal=12),
    "bandit": worlds.bandit,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", MODELS)
def test_any_mdp_passes_check_env_and_comes_back_the_same(name):
    mdp = MODELS[name]()
    check_env(mdp.to_gymnasium(render_mode="ansi"))
    back = MDP.from_gymnasium(mdp.to_gymnasium(), mdp.gamma)
    assert back.solve().q.to_numpy() == pytest.approx(mdp.solve().q.to_numpy())


def test_the_environment_samples_the_model():
    room = worlds.four_by_three()
    actions = [room.actions.index(action or "up") for action in room.solve().policy]
    assert_near_mean(play(room.to_gymnasium(), lambda state, _: actions[state], 2000), 0.7053)


def test_an_unavailable_action_adds_no_new_option():
    env = worlds.student_mdp().to_gymnasium(start="C2")
    observation, info = env.reset()
    assert (observation, info["action_mask"].tolist()) == (1, [1, 0, 1, 0, 0])
    assert env.step(4)[:4] == (2, -2, False, False)  # "quit" is carried out as "study"
    with pytest.raises(ModelError, match="from 0 to 4"):
        env.step("study")


def test_a_grid_renders_its_agent():
    grid = gridworld(["S.", "#G"])
    text, image = (grid.to_gymnasium(render_mode=mode) for mode in ("ansi", "rgb_array"))
    for env in text, image:
        env.reset()
    before = image.render()
    for env in text, image:
        env.step(3)
    assert text.render() == "S@\n#G\n"
    assert image.render()[0, -1].tolist() == before[0, 0].tolist() != before[0, -1].tolist()
