"""SARSA: the target uses the action that the learner really took next."""

from onesuit.blackjack.round import ACTIONS
from onesuit.compiling import jitable
from onesuit.learning.update_rules.base import ON_POLICY_SETTINGS, Experience, UpdateRule, factor


@jitable
def target(step: Experience) -> float:
    if len(step.next_values) == 0:
        return step.reward
    return step.reward + step.gamma * step.next_values[step.next_action]


def working(step: Experience) -> str:
    value = factor(step.next_values[step.next_action])
    return f"r + γ × Q(next, {ACTIONS[step.next_action]}) = 0 + {step.gamma:g} × {value}"


RULE = UpdateRule(
    name="sarsa",
    title="SARSA",
    target=target,
    formula="r + γ Q(s′, a′)",
    working=working,
    givens=lambda step: f"You then {ACTIONS[step.next_action]}.",
    idea="Here a′ is the action that it really took next. It is on-policy: its values are those "
    "of its own play, exploration included.",
    limit="Its value for hitting includes the random actions that followed in training, so it "
    "can hit too seldom.",
    on_policy=True,
    settings=ON_POLICY_SETTINGS,
)
