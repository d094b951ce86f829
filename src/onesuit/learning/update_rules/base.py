"""What an update rule is told, what it must say of itself, and what all rules share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from onesuit.compiling import jitable

# On-policy values include the cost of exploring, so it has to die away early.
ON_POLICY_SETTINGS = {"epsilon_min": 0.05, "epsilon_decay": 0.3, "alpha_decay": 0.7}


class Experience(NamedTuple):
    """What followed one step of a round. After the last step, every list of values is empty."""

    reward: float = 0.0  # The round's points after its last step, and 0 before.
    gamma: float = 1.0
    epsilon: float = 0.0
    next_values: Sequence[float] = ()  # Q(s′, ·), for the legal actions only.
    next_action: int = 0  # The one that was taken there.
    other_values: Sequence[float] = ()  # The same from the other table, if there are two.
    later_values: Sequence[float] = ()  # For each later step, Q of the action that was taken.
    final_reward: float = 0.0  # What the round paid in the end.


class UpdateRule(NamedTuple):
    name: str  # For `--algorithm`.
    title: str
    target: Callable[[Experience], float]  # A `jitable`.
    formula: str  # The target, in symbols.
    # These two are asked only about a step that another followed.
    working: Callable[[Experience], str]  # The target, as "symbols = numbers".
    givens: Callable[[Experience], str]  # What a quiz must tell, besides Q(s′, ·) and γ.
    idea: str
    limit: str
    on_policy: bool
    bootstraps: bool = True  # Whether its target leans on other estimates.
    tables: int = 1
    settings: Mapping[str, Any] = {}  # Where they differ from the usual `Hyperparameters`.


@dataclass(frozen=True)
class Transition:
    """One step of a round. An update rule takes it, and returns the action's new value.

    >>> def q_learning(step: Transition) -> float:
    ...     target = step.reward + step.gamma * max(step.next_values, default=0)
    ...     return step.value + step.alpha * (target - step.value)

    Attributes:
        value: Q(s, a) as it stands.
        reward: The round's points after its last step, and 0 before.
        next_values: Q(s′, ·) for stand and hit. Empty after the last step.
        next_action: The action that was taken next, 0 or 1. None after the last step.
        final_reward: What the round paid in the end.
        steps_after: How many steps followed this one.
        visits: How often this action was taken in this state, this time included.
        alpha: The step size for this visit.
        gamma: The discount.
        epsilon: The chance of a random action in this round.
    """

    value: float
    reward: float
    next_values: tuple[float, ...]
    next_action: int | None
    final_reward: float
    steps_after: int
    visits: int
    alpha: float
    gamma: float
    epsilon: float


OwnRule = Callable[[Transition], float]


@jitable
def update(value: float, target: float, alpha: float) -> float:
    return value + alpha * (target - value)


@jitable
def greedy(values: Sequence[float]) -> int:
    """The action with the highest value. Between equals, the first."""
    best = 0
    for action in range(1, len(values)):
        if values[action] > values[best]:
            best = action
    return best


def factor(value: float) -> str:
    """A number as it stands in a working."""
    return f"({value:.6f})" if value < 0 else f"{value + 0.0:.6f}"


def listed(values: Sequence[float]) -> str:
    return ", ".join(f"{value:.6f}" for value in values)
