"""Double Q-learning: one table picks the next action, and the other says what it is worth.

A coin decides which table is updated. The maximum of noisy values is too high on average; a
second, independent opinion of the chosen action is not.
"""

from onesuit.blackjack.round import ACTIONS, HIT, STAND
from onesuit.compiling import jitable
from onesuit.learning.update_rules.base import Experience, UpdateRule, factor, greedy


@jitable
def target(step: Experience) -> float:
    if len(step.next_values) == 0:
        return step.reward
    return step.reward + step.gamma * step.other_values[greedy(step.next_values)]


def working(step: Experience) -> str:
    best = greedy(step.next_values)
    symbols = f"r + γ × the other table's Q(next, this table's best action, {ACTIONS[best]})"
    return f"{symbols} = 0 + {step.gamma:g} × {factor(step.other_values[best])}"


def givens(step: Experience) -> str:
    other = step.other_values
    return f"There the other table has {other[STAND]} for standing and {other[HIT]} for hitting."


RULE = UpdateRule(
    name="double-q",
    title="Double Q-learning",
    target=target,
    formula="r + γ B(s′, argmax A(s′, ·))",
    working=working,
    givens=givens,
    idea="It keeps two tables, and plays by their sum. For each step a coin picks the one to "
    "update, A. That one picks the next action and the other, B, values it, which removes "
    "Q-learning's upward bias.",
    limit="Each table learns from half of the steps, and the estimate can lean low.",
    on_policy=False,
    tables=2,
)
