"""A policy: how one seat plays, as plain data.

An `Agent` has a name, and chooses at a real table. For a simulated one it hands over a `Policy`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from onesuit.blackjack.counting import HI_LO_TAGS, Tags
from onesuit.blackjack.features import TOTAL
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS

# The kinds of policy, and what `numbers` holds for each.
CHART = 0  # An action for each cell.
TABLE = 1  # An action for each state of `features`, or `DOUBLE_OR_STAND`.
LINEAR = 2  # Weights: [row, action, term].
NETWORK = 3  # Each layer's weights and then its biases, end to end.
RANDOM = 4
EXACT = 5  # Each seat's chart, as for GRADE.
GRADE = 6
OUTSIDE = 7  # It pauses the game.

DOUBLE_OR_STAND = len(ACTIONS)  # In a table, a plain double is "double, or else hit".
HIDDEN = 128  # The width of a compiled network's two hidden layers.


@dataclass(frozen=True)
class Policy:
    kind: int
    numbers: Any = ()
    features: int = TOTAL
    tags: Tags = HI_LO_TAGS
    edge: float = 0.0  # GRADE: see `Standings.edge`.
    act: Callable[[Observation], int] | None = None  # OUTSIDE: who decides, in Python.
    may_double: bool = True
    epsilon: float = 0.0  # TABLE, LINEAR and NETWORK: the chance of a random action instead.

    def decide(self, seen: Observation) -> int:
        assert self.act is not None
        return self.act(seen if self.may_double else without_doubling(seen))


def without_doubling(seen: Observation) -> Observation:
    """The same decision, in a game of only hit and stand."""
    return replace(seen, may_double=False) if seen.may_double else seen
