"""An agent of each sort that the quiz and the report speak of."""

from functools import cache

from onesuit import Rules
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.explain.decisions import Seating
from onesuit.learning.algorithms import TABULAR
from tests.support.helpers import DATA, trained

SEATING = Seating(Rules(), 1, Opponents())
SMALL_SAMPLES = Seating(Rules(), 1, Opponents(), rounds=5, sample_scale=0.01)
METHODS = ["exact", "grade", "basic", "random", "dqn", "linear", *TABULAR]


def table_agent(episodes=100, **settings):
    return LearnedAgent("q", trained(episodes, **settings).learner)


@cache
def agent_for(method):
    if method in TABULAR:
        return table_agent(20_000, algorithm=method)
    files = {"dqn": "network-1.npz", "linear": "linear-1.csv"}
    return load_agent(DATA / "formats" / files[method] if method in files else method, Rules())
