"""What Why?, the trace, the report and the quiz say about each kind of learner.

`KINDS` is the one place where they are told apart. What differs between update rules is not here,
but in each rule's own entry in `learning/update_rules/`.
"""

from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.learners import learned_by
from onesuit.explain.kinds.base import LearnerKind
from onesuit.explain.kinds.linear import LinearKind
from onesuit.explain.kinds.network import NetworkKind
from onesuit.explain.kinds.own_learner import OwnLearnerKind
from onesuit.explain.kinds.table import OwnTableKind, PolicyKind, QTableKind
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.tabular.model import PolicyTable, QTable
from onesuit.learning.tabular.own_features import OwnTable

KINDS: dict[type[Learner], type[LearnerKind[Any]]] = {
    QTable: QTableKind,
    OwnTable: OwnTableKind,
    PolicyTable: PolicyKind,
    Linear: LinearKind,
    Network: NetworkKind,
    OwnLearner: OwnLearnerKind,
}


def kind_of(learned: Learner) -> LearnerKind[Learner]:
    return KINDS[type(learned)](learned)


def learners_kind(agent: Agent) -> LearnerKind[Learner] | None:
    """None for an agent that does not learn."""
    learned = learned_by(agent)
    return kind_of(learned) if learned else None
