"""An agent at its table, and its decisions beside the solver's values.

The small samples here are dealt in plain Python, so that they run on a phone too.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import NamedTuple

from onesuit.agents.base import Agent
from onesuit.agents.opponents import Opponents
from onesuit.agents.solvers import ExactAgent, TextbookAgent
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.features import TOTAL, cell_of
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules
from onesuit.explain.wording import with_interval
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.dealing import Dealer
from onesuit.simulation.policies import without_doubling
from onesuit.solver.solve import solve

FEWEST_GAMES = 10  # For an interval.

_Z95 = 1.96


@dataclass(frozen=True)
class Seating:
    """Where an agent sits."""

    rules: Rules
    seat: int
    opponents: Opponents
    rounds: int = CLASS_ROUNDS
    seed: int = 0
    sample_scale: float = 1.0  # Each sample that measures the agent is this times its usual size.

    @property
    def has_later_seats(self) -> bool:
        return self.seat < self.rules.seats

    def games_for(self, one_suit_rounds: int, solves: bool = True) -> int:
        """How many games take about as long as that many rounds of one suit."""
        slowdown = 8 if solves and self.rules.suits > 1 else 1
        return max(2, round(one_suit_rounds * self.sample_scale) // slowdown // self.rounds)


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


class Estimate(NamedTuple):
    value: float
    ci95: float

    def __str__(self) -> str:
        return with_interval(self.value, self.ci95, 3)


def mean_of_games(values: Sequence[float]) -> Estimate:
    """With few games the spread is itself uncertain, so the interval is Student's."""
    freedom = len(values) - 1
    # Two terms of the series for Student's t. From `FEWEST_GAMES` on, it is right to 0.2%.
    t95 = _Z95 + 2.372 / freedom + 2.823 / freedom**2
    return Estimate(fmean(values), t95 * stdev(values) / math.sqrt(len(values)))


def in_short_games(seating: Seating) -> Seating:
    """An interval needs many games, and a few long ones would take the whole sample."""
    return replace(seating, rounds=min(seating.rounds, CLASS_ROUNDS))


def my_turns(seating: Seating, game: int) -> Iterator[Dealer]:
    """One game. At each of my turns it hands over the dealer, who must be given my action."""
    dealer = Dealer(seating.rules, seating.rounds)
    dealer.begin(root_seed(seating.seed, Purpose.EVALUATION), game)
    for _ in range(seating.rounds):
        dealer.deal()
        while dealer.turn is not None:
            seat = dealer.turn + 1
            if seat == seating.seat:
                yield dealer
            else:
                dealer.act(ACTIONS.index(seating.opponents.at(seat).act(dealer.observe())))


def look(dealer: Dealer, may_double: bool) -> Observation:
    seen = dealer.observe()
    return seen if may_double else without_doubling(seen)


def positions(seating: Seating, game: int, may_double: bool = True) -> list[Observation]:
    """My decisions in one game, if I play the chart. No solver is needed for them."""
    found = []
    for dealer in my_turns(seating, game):
        found.append(look(dealer, may_double))
        dealer.act(ACTIONS.index(by_chart(found[-1])))
    return found
