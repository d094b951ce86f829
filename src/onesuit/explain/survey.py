"""A sample of an agent's real decisions, each with the solver's values. For measuring only."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from onesuit.agents.base import Agent, NeverDouble
from onesuit.agents.learners import learned_by
from onesuit.agents.opponents import Opponents
from onesuit.agents.solvers import ExactAgent, TextbookAgent
from onesuit.game.charts import SeatCharts
from onesuit.game.features import TOTAL, cell_of
from onesuit.game.observation import Observation
from onesuit.game.policies import OUTSIDE, Policy
from onesuit.game.round import ACTIONS
from onesuit.game.rules import CLASS_ROUNDS, Rules
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.contests import lineup_of
from onesuit.simulation.stepping import SteppedGame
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


def doubles(agent: Agent) -> bool:
    learned = learned_by(agent)
    return learned.hyperparameters.double if learned else not isinstance(agent, NeverDouble)


def fast_twin(agent: Agent) -> Agent:
    """The textbook's solver takes the same actions as `exact`, too slowly for a fair sample."""
    return ExactAgent(agent.later_seats) if isinstance(agent, TextbookAgent) else agent


def judge(seen: Observation, action: str, later_seats: SeatCharts) -> Decision:
    values = solve(seen, later_seats).values
    return Decision(seen, action, {name: value.points for name, value in values.items()})


def survey(
    agent: Agent, seating: Seating, games: int, advance: Callable[[int], None] = lambda _: None
) -> list[Decision]:
    """An agent of the plain game is judged against the best play that never doubles."""
    decisions: list[Decision] = []
    agent = fast_twin(agent)

    def act(seen: Observation) -> int:
        decisions.append(judge(seen, agent.choose(seen).action, seating.opponents.charts))
        return ACTIONS.index(decisions[-1].action)

    me = Policy(OUTSIDE, act=act, may_double=doubles(agent))
    lineup = lineup_of(seating.rules, lambda _: me, seating.seat, seating.opponents.policy)
    game = SteppedGame(seating.rules, lineup, seating.rounds)
    root = root_seed(seating.seed, Purpose.EVALUATION)
    for number in range(games):
        game.play(root, number)
        advance(1)
    return decisions


def votes_by_cell(decisions: Iterable[Decision]) -> dict[int, Counter[str]]:
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for decision in decisions:
        votes[decision.cell][decision.action] += 1
    return dict(votes)
