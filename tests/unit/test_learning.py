"""The agents follow their rules, on any route, and find the exact answers."""

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest

from mdplib import (
    MDP,
    TD0,
    Agent,
    ModelError,
    MonteCarlo,
    QLearning,
    Sarsa,
    compare,
    epsilon_greedy,
    gridworld,
    monte_carlo,
    q_learning,
    sarsa,
    td0,
    train,
    worlds,
)

ANNUITY = MDP.from_outcomes([("s", "a", "s", 1, 1)], gamma=0.9)
LINE = MDP.from_outcomes([(0, "a", 1, 1, 2), (1, "a", 2, 1, 8)], gamma=0.5, terminal=2, start=0)


def model(name, gamma):
    return MDP.from_gymnasium(gym.make(name), gamma)


def test_each_rule_by_hand():
    # Two episodes with α = 0.5. The second state goes 4, 6. TD takes the first to 1, and then
    # halfway to 2 + 0.5 × 4. Monte Carlo takes it halfway to the return of 6, twice.
    for learn in q_learning, sarsa:
        assert learn(LINE, 4, alpha=0.5).q["a"].tolist() == [2.5, 6, 0]
    assert td0(LINE, "a", 4, alpha=0.5).values.tolist() == [2.5, 6, 0]
    run = monte_carlo(LINE, "a", 4, alpha=0.5)
    assert run.values.tolist() == [4.5, 6, 0]
    assert run.returns.tolist() == [10, 10]


def test_monte_carlo_counts_only_first_visits():
    loop = MDP.from_outcomes([(0, "a", 0, 0.5, 1), (0, "a", 0, 0.5, 1, True)], gamma=1)
    run = monte_carlo(loop, "a", 200, seed=0)
    assert run.values[0] == pytest.approx(run.returns.mean())


def test_sarsa_learns_its_own_policy_and_q_learning_the_best():
    student = worlds.student_mdp()
    coin = student.evaluate(student.uniform_policy()).q.to_numpy()
    options = {"steps": 2_000_000, "seed": 0, "epsilon": 1}
    assert sarsa(student, **options).q.to_numpy() == pytest.approx(coin, abs=0.15)
    assert q_learning(student, **options).q.to_numpy() == pytest.approx(
        student.solve().q.to_numpy(), abs=0.1
    )


@pytest.mark.parametrize("predict", [td0, monte_carlo])
def test_prediction_finds_the_published_values(predict):
    corners = worlds.two_corners()
    top_row = predict(corners, corners.uniform_policy(), seed=0).values[:4]
    assert top_row.tolist() == pytest.approx([0, -14, -20, -22], abs=0.5)


@pytest.mark.parametrize("agent", [QLearning(), Sarsa(), TD0(0), MonteCarlo(0)], ids=type)
def test_a_time_limit_is_not_an_ending(agent):
    env = gym.wrappers.TimeLimit(ANNUITY.to_gymnasium(), 20)
    numbered = MDP.from_gymnasium(env, 0.9)
    for run in train(agent, env, 8000, 0, gamma=0.9), train(agent, numbered, 8000, 0, horizon=20):
        assert run.values[0] == pytest.approx(10, abs=0.05)
        assert set(run.returns) == {20}


def test_monte_carlo_converges_though_its_episodes_are_cut_very_short():
    slow = ANNUITY.with_gamma(0.99)
    assert monte_carlo(slow, "a", 100_000, horizon=10).values["s"] == pytest.approx(100, rel=0.01)


def test_nothing_is_added_after_an_ending_in_a_state_that_carries_on():
    mixed = MDP.from_outcomes([("s", "stop", "s", 1, 1, True), ("s", "go", "s", 1, 1)], 0.5)
    assert q_learning(mixed, 5000, 0).q.loc["s"].tolist() == pytest.approx([1, 2], abs=0.01)


@pytest.mark.parametrize("steps", [3_000, 30_000])  # the second is compiled
@pytest.mark.parametrize("kind", [QLearning, Sarsa, TD0, MonteCarlo])
def test_the_fast_loop_and_the_plain_one_agree_exactly(kind, steps):
    mdp = worlds.student_mdp(0.9)
    arguments = [mdp.uniform_policy()] if kind in (TD0, MonteCarlo) else [0.3]
    subclass = type("Plain", (kind,), {})
    fast, plain = (train(k(*arguments), mdp, steps, 1, horizon=6) for k in (kind, subclass))
    assert fast.values.equals(plain.values)
    assert fast.visits.equals(plain.visits)
    assert fast.returns.tolist() == plain.returns.tolist()


def test_a_longer_run_begins_with_the_shorter():
    short, long = (
        q_learning(worlds.four_by_three(), steps, 5).returns for steps in (1000, 700_000)
    )
    assert long[: len(short)].tolist() == short.tolist()


@pytest.mark.parametrize(
    ("make", "allowed"),
    [
        (worlds.trap_grid, 1e-9),
        (worlds.four_by_three, 0.02),
        (worlds.student_mdp, 1e-9),
        (worlds.forest, 1e-9),
        (worlds.bandit, 1e-9),
        (lambda: model("FrozenLake-v1", 0.99), 0.02),
        (lambda: model("CliffWalking-v1", 1), 1e-9),
        (lambda: model("Taxi-v4", 0.99), 0.02),
    ],
)
def test_the_defaults_learn_the_worlds(make, allowed):
    mdp = make()
    learnt = mdp.evaluate(q_learning(mdp, seed=0).policy).values
    assert (mdp.solve().values - learnt) @ mdp.start <= allowed


def test_learning_in_gymnasium_itself():
    run = q_learning(gym.make("CliffWalking-v1"), 15_000, seed=0)
    assert model("CliffWalking-v1", 1).evaluate(run.policy, horizon=50).values[36] == -13
    assert run.agent.gamma == 0.99
    assert (
        run.returns.tolist() == q_learning(gym.make("CliffWalking-v1"), 15_000, 0).returns.tolist()
    )


def test_observations_that_are_tuples():
    stick, hit = 0, 1
    policy = q_learning(gym.make("Blackjack-v1"), 8_000, seed=0, epsilon=1, gamma=1).policy
    assert (policy[20, 10, 0], policy[19, 10, 0], policy[8, 10, 0]) == (stick, stick, hit)


def test_an_environments_mask_is_obeyed():
    student = worlds.student_mdp()
    run = q_learning(student.to_gymnasium(), 2000, seed=0, epsilon=1)
    assert ((run.visits > 0).to_numpy() == student.available.to_numpy()).all()


@pytest.mark.parametrize(
    ("q", "expected"),
    [([1, 3, 3, 3], [0.1, 0.3, 0.3, 0.3]), ([2, -np.inf, 0, 0], [11 / 15, 0, 2 / 15, 2 / 15])],
)
def test_choices_have_the_epsilon_greedy_probabilities(q, expected):
    class Fixed(Agent):
        def begin(self):
            self.q[0] = q

        def learn(self, *step):
            pass

    visits = train(Fixed(0.4), worlds.bandit([0.5] * 4), 20_000, 0).visits.iloc[0]
    assert (visits / 20_000).tolist() == pytest.approx(expected, abs=0.015)
    assert epsilon_greedy(q, 0.4).tolist() == pytest.approx(expected)


def test_decay_optimism_and_ucb_on_certain_arms():
    arms = worlds.bandit([0, 1])

    def bad_pulls(**options):
        return q_learning(arms, 10_000, 0, **options).visits.iloc[0, 0]

    # Half of the sum of 1 / (1 + t / 100), which is about 50 ln 101.
    assert bad_pulls(epsilon=1, decay=100) == pytest.approx(231, abs=50)
    # From 5, the bad arm stays above the good arm's limit of 1 for two halvings, but not three.
    assert bad_pulls(epsilon=0, optimism=5, alpha=0.5) == 3
    # It is pulled while √(ln t / n) is above 1 + √(ln t / t), so n reaches about 0.94 ln t.
    assert bad_pulls(bonus=1) == 9


def test_the_measures_by_hand():
    arms = worlds.bandit([0.2, 0.7])
    regret = compare({"random": QLearning(1)}, arms, 100, seeds=2, measure="regret").final
    assert regret["random"].tolist() == pytest.approx(
        [0.5 * q_learning(arms, 100, seed, epsilon=1).visits.iloc[0, 0] for seed in (0, 1)]
    )
    error = compare({"td": TD0("a", alpha=0.5)}, LINE, 4, seeds=1).table["td", 0]
    assert error[[0, 4]].tolist() == pytest.approx(
        [np.sqrt((36 + 64) / 2), np.sqrt((3.5**2 + 4) / 2)]
    )
    assert compare({"q": QLearning()}, LINE, 100, 1, "return").final["q"].tolist() == [10]


@pytest.mark.parametrize(("gamma", "at_first"), [(0.5, 10 + 2), (1, 10 + 7)])
def test_the_gap_starts_at_what_pushing_into_a_wall_loses(gamma, at_first):
    gaps = compare({"q": QLearning()}, gridworld("SG", gamma, step=-1), 200, 3, horizon=7).table
    assert gaps.iloc[[0, -1]].to_numpy().tolist() == [[at_first] * 3, [0] * 3]


def test_curves_draw_the_mean_inside_its_band():
    curves = compare(
        {"greedy": QLearning(0)}, worlds.bandit([0, 1]), 10, seeds=30, measure="regret"
    )
    low, high = curves.final["greedy"].quantile([0.1, 0.9])
    assert (
        f"edge of the bands: {low:g}\nedge of the bands: {round(high, 3):g}" in curves.draw().text
    )
    assert "<polygon" in curves.draw().marks


def test_training_leaves_the_agent_and_model_alone():
    agent, mdp = QLearning(), worlds.student_mdp()
    run = train(agent, mdp, 100, 0, gamma=0.5)
    assert not hasattr(agent, "q")
    assert (mdp.gamma, run.agent.gamma, run.policy["Sleep"]) == (1, 0.5, None)
    assert isinstance(run.q, pd.DataFrame)


class NoMax(Agent):
    def learn(self, state, action, reward, next_state, *_):
        self.nudge(state, action, reward + self.q[next_state])


class ByName(QLearning):
    def act(self, state):
        return "study"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda mdp: train(QLearning, mdp), "with the brackets"),
        (lambda mdp: train(ByName(), mdp), "In state 'C1', `act` returned 'study'"),
        (lambda mdp: q_learning(mdp, epsilon=10), "`epsilon` must be a number from 0 to 1"),
        (lambda mdp: q_learning(mdp, alpha=0), "`alpha`"),
        (lambda mdp: train(NoMax(), mdp), "one finite number"),
        (lambda mdp: q_learning(mdp, episodes=5), "`steps`"),
        (lambda mdp: q_learning(mdp, -5), "`steps`"),
        (lambda mdp: q_learning(mdp, start="Sleep"), "Every start is terminal"),
        (lambda mdp: td0(mdp, "pub"), "not available"),
        (lambda mdp: td0(mdp, mdp.uniform_policy(), 10).q, "only `.values`"),
        (lambda mdp: compare([QLearning()], mdp, 10), "dict"),
        (lambda mdp: compare({"q": QLearning()}, mdp, 10, measure="loss"), "'regret'"),
        (lambda mdp: q_learning(gym.make("CartPole-v1")), "bins"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ModelError, match=message):
        call(worlds.student_mdp())
