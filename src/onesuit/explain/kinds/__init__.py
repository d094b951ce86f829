"""What Why?, the trace, the report and the quiz say about each kind of learner.

`KINDS` is the one place where they are told apart. What differs between update rules is not here,
but in each rule's own entry in `learning/update_rules/`.
"""

from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.learners import learned_by
from onesuit.blackjack.round import ACTIONS
from onesuit.document import Section
from onesuit.explain.kinds.approximators import LinearKind, NetworkKind
from onesuit.explain.kinds.base import LearnerKind
from onesuit.explain.kinds.own_learner import OwnLearnerKind
from onesuit.explain.kinds.table import OwnTableKind, PolicyKind, QTableKind
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.tabular.model import PolicyTable, QTable
from onesuit.learning.tabular.own_features import OwnTable
from onesuit.learning.training.steps import Update, experience_of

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


def describe_update(update: Update, learned: Learner) -> Section:
    """A real update from a training run, with the numbers put into the formula."""
    assert learned.rule is not None
    kind = kind_of(learned)
    step = update.step
    how = "explored" if step.explored else "exploited"
    lines = [
        f"State: {kind.state_in_words(step.state)}.",
        f"It {how} (ε = {update.epsilon:.3f}) and chose {ACTIONS[step.action]}.",
    ]
    working = "the reward alone, as the round is over"
    if update.steps_after:
        lines.append(f"Next state: {kind.state_in_words(update.next_step.state)}.")
        working = learned.rule.working(experience_of(update, learned.hyperparameters.gamma))
    return Section(f"Episode {update.episode:,}", [*lines, *kind.update_in_words(update, working)])
