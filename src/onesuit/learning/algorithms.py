"""Which kind of learner a name stands for, as `--algorithm` takes it, and which a file holds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from onesuit.errors import FileError, OnesuitError, require_choice
from onesuit.files.settings import check_version
from onesuit.learning.dqn.model import Network
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters, is_own, is_own_file
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.own_code import OwnCode
from onesuit.learning.storage.sheet import find_learner_sheet
from onesuit.learning.tabular.model import FROM_POLICY, PolicyTable, QTable, TableLearner
from onesuit.learning.tabular.own_features import OwnTable
from onesuit.learning.update_rules import RULES, double_q, q_learning
from onesuit.learning.update_rules.base import UpdateRule
from onesuit.libraries import require_libraries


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


MAX_BYTES = 500_000_000  # Of a CSV.

# A column that only this kind's CSV has.
_KIND_BY_COLUMN: dict[str, type[TableLearner | Linear | OwnLearner]] = {
    "stand_value": TableLearner,
    "stand_score": PolicyTable,
    "weight_a": Linear,
    "self_attribute": OwnLearner,
}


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


def learner_in_text(path: Path, text: str) -> Learner | None:
    """The learner in this CSV, or None if it holds none."""
    for column, kind in _KIND_BY_COLUMN.items():
        sheet = find_learner_sheet(path, text, column)
        if sheet:
            learner = _with_past(path, sheet.settings, kind)
            learner.load(path, sheet)
            return learner
    if text.startswith(tuple(f"onesuit {kind.FORMAT}" for kind in _KIND_BY_COLUMN.values())):
        raise FileError(f"{path} is a learner's file, but it has lost its row of column names.")
    return None


def learner_in_archive(path: Path) -> Learner:
    require_libraries(f"{path} may be a network, and that")
    from onesuit.learning.dqn.layers import read_archive

    settings, layers = read_archive(path, Network.VERSION)
    learner = _with_past(path, settings, Network)
    learner.load(path, layers)
    return learner


def _with_past(path: Path, settings: dict[str, str], kind: type[Learner]) -> Learner:
    check_version(path, settings, kind.VERSION)
    try:
        learner = untrained(kind.read_hyperparameters(settings))
        if not isinstance(learner, kind):
            algorithm = learner.hyperparameters.algorithm
            raise OnesuitError(f"{algorithm} does not belong in a onesuit {kind.FORMAT} file.")
        learner.read_past(settings)
    except OnesuitError as error:
        raise FileError(f"{path}, in its settings: {error}") from None
    return learner
