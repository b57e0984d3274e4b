"""The library of the mdplib course: models that check, solve and draw themselves."""

from .errors import AccuracyError, ModelError, RoundingNotice
from .explorers import explore
from .files.chains import read_chain
from .files.logs import read_sequences
from .files.mdps import read_mdp
from .files.writing import write_chain, write_mdp
from .learning.agents import TD0, Agent, MonteCarlo, QLearning, Sarsa
from .learning.curves import compare
from .learning.exploring import epsilon_greedy
from .learning.training import monte_carlo, q_learning, sarsa, td0, train
from .models.chain import MarkovChain
from .models.grid import gridworld
from .models.mdp import MDP
from .models.mrp import MRP
from .models.rewards import discounted_returns
from .models.sequences import history_counts, order_test
from .tasks import open_sheet

__all__ = [
    "MDP",
    "MRP",
    "TD0",
    "AccuracyError",
    "Agent",
    "MarkovChain",
    "ModelError",
    "MonteCarlo",
    "QLearning",
    "RoundingNotice",
    "Sarsa",
    "compare",
    "discounted_returns",
    "epsilon_greedy",
    "explore",
    "gridworld",
    "history_counts",
    "monte_carlo",
    "open_sheet",
    "order_test",
    "q_learning",
    "read_chain",
    "read_mdp",
    "read_sequences",
    "sarsa",
    "td0",
    "train",
    "write_chain",
    "write_mdp",
]
