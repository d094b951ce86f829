"""The solver as an agent: for this round's points, or for the grade."""

from decimal import Decimal

from onesuit.agents.base import Agent, AgentChoice
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules
from onesuit.simulation.policies import EXACT, GRADE, Policy
from onesuit.solver.payoff import TIE
from onesuit.solver.solve import Solution, solve
from onesuit.textbook import action_values

SCORE_UNKNOWN = "A score is not known, so I play for points."

_TEXTBOOK_TIE = 1e-11  # It rounds its beliefs.
_COUNTING_EDGE = 0.12  # The points a round that counting one suit gains on a chart.


class ExactAgent(Agent):
    name = method = "exact"

    def __init__(self, later_seats: SeatCharts) -> None:
        self.later_seats = later_seats

    def choose(self, seen: Observation) -> AgentChoice:
        return AgentChoice(solve(seen, self.later_seats).action)

    def policy(self, seat: int) -> Policy:
        return Policy(EXACT, self.later_seats)


class TextbookAgent(ExactAgent):
    """`exact`, chosen by the plain Python that the walk-through explains."""

    name = "textbook"

    def choose(self, seen: Observation) -> AgentChoice:
        values = action_values(seen, self.later_seats)
        most = max(values.values())
        return AgentChoice(
            next(action for action in values if values[action] >= most - _TEXTBOOK_TIE)
        )

    def on_average(self, seen: Observation) -> str:
        """A chart needs hundreds of sums over 52 cards, which the compiled twin does."""
        return super().choose(seen).action

    def policy(self, seat: int) -> Policy:
        return Agent.policy(self, seat)


class GradeAgent(Agent):
    name = method = "grade"

    def __init__(self, later_seats: SeatCharts, rules: Rules, rivals_count: bool) -> None:
        self.later_seats = later_seats
        self.edge = 0.0 if rivals_count else _COUNTING_EDGE / rules.suits

    def solution(self, seen: Observation) -> Solution | None:
        """The play for the grade. None where a score is not known, so that only points count."""
        return solve(seen, self.later_seats, self.edge) if seen.scores_known else None

    def choose(self, seen: Observation) -> AgentChoice:
        for_points = solve(seen, self.later_seats)
        for_grade = self.solution(seen)
        if for_grade is None:
            return AgentChoice(for_points.action, SCORE_UNKNOWN if len(seen.scores) > 1 else "")
        departs = for_grade.action != for_points.action
        note = departure(for_grade, for_points.action) if departs else ""
        return AgentChoice(for_grade.action, note, for_grade.exact)

    def policy(self, seat: int) -> Policy:
        return Policy(GRADE, self.later_seats, edge=self.edge)


def departure(solution: Solution, for_points: str) -> str:
    """Why play for the grade differs from play for points, in a line or two of a phone."""
    mine = solution.values[solution.action]
    other = solution.values[for_points]
    top = other.top_band, mine.top_band
    lowest = 1 - other.top_band - other.middle_band, 1 - mine.top_band - mine.middle_band
    top_gain = top[1] - top[0]
    lowest_gain = lowest[0] - lowest[1]
    if max(top_gain, lowest_gain) <= TIE:
        effect = "is about as good for the grade"
    elif lowest_gain > top_gain + TIE:
        effect = f"cuts the risk of the lowest grade {_from_to(*lowest)}"
    elif other.top_band < 0.5:
        effect = f"lifts the chance of the top grade {_from_to(*top)}"
    else:
        effect = f"cuts the risk of missing the top grade {_from_to(1 - top[0], 1 - top[1])}"
    return f"For points alone, {for_points}. {solution.action.title()} {effect}."


def _from_to(before: float, after: float) -> str:
    """Two chances, each to two figures or as many more as tell them apart."""
    for figures in range(2, 12):
        if _percent(before, figures) != _percent(after, figures):
            break
    return f"from {_percent(before, figures)} to {_percent(after, figures)}"


def _percent(chance: float, figures: int) -> str:
    return f"{Decimal(f'{100 * chance:#.{figures}g}'):f}%" if chance > TIE else "0%"
