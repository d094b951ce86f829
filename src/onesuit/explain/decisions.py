"""An agent at its table, and a decision of its beside the solver's values. For measuring only."""

from dataclasses import dataclass
from typing import NamedTuple

from onesuit.agents.base import Agent
from onesuit.agents.opponents import Opponents
from onesuit.agents.solvers import ExactAgent, TextbookAgent
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.features import TOTAL, cell_of
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules
from onesuit.solver.solve import solve


@dataclass(frozen=True)
class Seating:
    """Where an agent sits."""

    rules: Rules
    seat: int
    opponents: Opponents
    rounds: int = CLASS_ROUNDS
    seed: int = 0

    @property
    def has_later_seats(self) -> bool:
        return self.seat < self.rules.seats

    def games_for(self, one_suit_rounds: int) -> int:
        """How many games take about as long to solve as that many rounds of one suit."""
        slowdown = 1 if self.rules.suits == 1 else 8
        return max(2, one_suit_rounds // slowdown // self.rounds)


class Decision(NamedTuple):
    seen: Observation
    action: str
    values: dict[str, float]

    @property
    def best(self) -> str:
        return max(self.values, key=self.values.__getitem__)

    @property
    def cost(self) -> float:
        """The points given up against exact play."""
        return round(self.values[self.best] - self.values[self.action], 12)

    @property
    def cell(self) -> int:
        return cell_of(TOTAL, self.seen.position)


def fast_twin(agent: Agent) -> Agent:
    """The textbook's solver takes the same actions as `exact`, too slowly for a fair sample."""
    return ExactAgent(agent.later_seats) if isinstance(agent, TextbookAgent) else agent


def judge(seen: Observation, action: str, later_seats: SeatCharts) -> Decision:
    values = solve(seen, later_seats).values
    return Decision(seen, action, {name: value.points for name, value in values.items()})
