"""Each name that `--algorithm` takes: a kind of learner, a rule, and the settings that suit it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from onesuit.errors import OnesuitError, require_choice
from onesuit.learning.dqn.model import Network
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters, is_own, is_own_file
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.own_code import OwnCode
from onesuit.learning.tabular.model import QTable
from onesuit.learning.tabular.own_features import OwnTable
from onesuit.learning.tabular.policy import FROM_POLICY, PolicyTable
from onesuit.learning.update_rules import RULES, double_q, q_learning
from onesuit.learning.update_rules.base import UpdateRule


class Algorithm(NamedTuple):
    kind: type[Learner]
    rule: UpdateRule | None  # None for the user's own.
    settings: Mapping[str, Any] = {}  # Where they differ from the usual `Hyperparameters`.


_LINEAR = {"features": "composition", "alpha": 0.3, "alpha_decay": 1.0, "epsilon_min": 0.15}
_DQN = {"features": "composition", "alpha": 1e-3, "alpha_decay": 0.0}

ALGORITHMS = {
    **{rule.name: Algorithm(QTable, rule, rule.settings) for rule in RULES},
    "linear": Algorithm(Linear, q_learning.RULE, _LINEAR),
    "dqn": Algorithm(Network, double_q.RULE, _DQN),
}
TABULAR = tuple(rule.name for rule in RULES)


def algorithm_named(name: str) -> Algorithm:
    if is_own_file(name):
        return Algorithm(OwnLearner, None)
    if is_own(name):
        return Algorithm(QTable, None)
    if name == FROM_POLICY:
        raise OnesuitError("A file from from_policy cannot train on. Train it in your own script.")
    require_choice("algorithm", name, tuple(ALGORITHMS))
    return ALGORITHMS[name]


def usual_hyperparameters(algorithm: str) -> Hyperparameters:
    name = algorithm if is_own(algorithm) else algorithm.lower()
    return Hyperparameters(algorithm=name, seat=ANY_SEAT, **algorithm_named(name).settings)


def untrained(hyper: Hyperparameters) -> Learner:
    """The learner for these settings, before its first episode. It refuses those that clash."""
    if hyper.algorithm == FROM_POLICY:
        return PolicyTable(hyper, None)
    kind, rule, _ = algorithm_named(hyper.algorithm)
    if kind is QTable and is_own(hyper.features):
        kind = OwnTable
    code = {role: OwnCode(label) for role, label in hyper.own_labels.items()}
    return kind(hyper, rule, code=code)
