"""The solver as an agent: for this round's points, or for the grade."""

from onesuit.agents.base import Agent, Choice
from onesuit.game.charts import SeatCharts
from onesuit.game.grading import GRADES, gap
from onesuit.game.observation import Observation
from onesuit.game.policies import EXACT, GRADE, Policy
from onesuit.game.rules import Rules
from onesuit.solver.solve import Solution, solve

_COUNTING_EDGE = 0.12  # The points a round that counting one suit gains on a chart.


class ExactAgent(Agent):
    name = method = "exact"

    def __init__(self, later_seats: SeatCharts) -> None:
        self.later_seats = later_seats

    def choose(self, seen: Observation) -> Choice:
        return Choice(solve(seen, self.later_seats).action)

    def policy(self, seat: int) -> Policy:
        return Policy(EXACT, self.later_seats)


class GradeAgent(Agent):
    name = method = "grade"

    def __init__(self, later_seats: SeatCharts, rules: Rules, rivals_count: bool) -> None:
        self.later_seats = later_seats
        self.edge = 0.0 if rivals_count else _COUNTING_EDGE / rules.suits

    def solution(self, seen: Observation) -> Solution | None:
        """None where the rivals' scores are not known, so that only points can count."""
        return solve(seen, self.later_seats, self.edge) if seen.others_keyed else None

    def choose(self, seen: Observation) -> Choice:
        for_points, for_grade = solve(seen, self.later_seats), self.solution(seen)
        if for_grade is None:
            return Choice(for_points.action)
        departs = for_grade.action != for_points.action
        note = departure(seen, for_grade, for_points.action) if departs else ""
        return Choice(for_grade.action, note, for_grade.exact)

    def policy(self, seat: int) -> Policy:
        return Policy(GRADE, self.later_seats, edge=self.edge)


def standing(seen: Observation) -> str:
    """Such as "3 behind with 5 rounds to come"."""
    mine = seen.scores[seen.seat - 1]
    behind = gap(seen.scores, seen.seat - 1)
    ahead = mine - sorted(seen.scores)[-2] if len(seen.scores) > 1 else 0
    place = f"{behind} behind" if behind else f"{ahead} ahead" if ahead else "level with the best"
    rounds = f"with {seen.rounds_left} round{'s' * (seen.rounds_left != 1)} to come"
    return f"{place} {rounds if seen.rounds_left else 'in the last round'}"


def departure(seen: Observation, solution: Solution, for_points: str) -> str:
    """Why play for the grade gives up points here."""
    chosen, other = solution.values[solution.action], solution.values[for_points]
    chances, band = (chosen.top_band, other.top_band), str(GRADES[0])
    if chosen.top_band <= other.top_band:
        chances = (chosen.top_band + chosen.middle_band, other.top_band + other.middle_band)
        band = f"at least {GRADES[1]}"
    digits = next((n for n in range(1, 6) if len({f"{c:.{n}%}" for c in chances}) > 1), 6)
    return (
        f"For points alone, {for_points}. But {standing(seen)}, {solution.action} makes the "
        f"chance of {band} {chances[0]:.{digits}%}, against {chances[1]:.{digits}%}."
    )
