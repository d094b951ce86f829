"""Every learning method, and the hyperparameters that suit it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from onesuit.errors import require_choice


class Algorithm(NamedTuple):
    model: Literal["table", "linear", "network"]  # What holds its values.
    episodes: int = 10_000_000
    changes: Mapping[str, Any] = {}  # Where they differ from the usual `Hyperparameters`.
    tables: int = 1


# On-policy values include the cost of exploring, so it has to die away early.
_ON_POLICY = {"epsilon_min": 0.05, "epsilon_decay": 0.3, "alpha_decay": 0.7}
_LINEAR = {"features": "composition", "alpha": 0.3, "alpha_decay": 1.0, "epsilon_min": 0.15}
_DQN = {"features": "composition", "alpha": 1e-3, "alpha_decay": 0.0}

ALGORITHMS = {
    "q-learning": Algorithm("table"),
    "sarsa": Algorithm("table", changes=_ON_POLICY),
    "expected-sarsa": Algorithm("table", changes=_ON_POLICY),
    "double-q": Algorithm("table", tables=2),
    "monte-carlo": Algorithm("table", changes=_ON_POLICY),
    "linear": Algorithm("linear", 40_000_000, _LINEAR),
    "dqn": Algorithm("network", 4_000_000, _DQN),
}
OWN_RULE = Algorithm("table")
TABULAR = tuple(name for name, entry in ALGORITHMS.items() if entry.model == "table")
Q_LEARNING, SARSA, EXPECTED_SARSA, DOUBLE_Q, MONTE_CARLO = range(len(TABULAR))


def is_own(name: str) -> bool:
    """Whether a method or a feature set is the user's own function, as in `file.py:name`."""
    return ":" in name


def algorithm_named(name: str) -> Algorithm:
    if is_own(name):
        return OWN_RULE
    require_choice("algorithm", name, tuple(ALGORITHMS))
    return ALGORITHMS[name]


def same_method(label: str, other: str) -> bool:
    """The user's function goes by its own name, since its file may have moved."""
    return is_own(label) == is_own(other) and label.split(":")[-1] == other.split(":")[-1]
