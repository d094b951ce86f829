"""The solver's working, when it plays for the grade."""

import math

from onesuit.agents.solvers import SCORE_UNKNOWN, GradeAgent
from onesuit.blackjack.grading import GRADES, WIDEST_GAPS, gap
from onesuit.blackjack.observation import Observation
from onesuit.document import Document, Section
from onesuit.explain.solver_reasons import explain_exact, points_compared, working
from onesuit.explain.wording import DOING, digits_apart, runner_up, signed, situation, tie_break
from onesuit.solver.grade import WEIGHT_OF_LAST_POINTS, WEIGHT_OF_POINTS
from onesuit.solver.payoff import TIE, Value
from onesuit.solver.solve import Solution, solve
from onesuit.transcript.wording import plural
from onesuit.transcript.wording import signed as signed_whole


def explain_grade(agent: GradeAgent, seen: Observation) -> Document:
    solution = agent.solution(seen)
    if solution is None:
        for_points = explain_exact(seen, agent.later_seats)
        return Document(
            for_points.lead, [Section("The grade", [SCORE_UNKNOWN]), *for_points.sections]
        )
    reason, digits = _reason(seen, solution)
    lead = (
        f"I am {_standing(seen)}. With {situation(seen)}, I {solution.action}, because "
        f"{reason}. My chance of the top grade is then {_top_chance(seen, solution)}."
    )
    aside = (
        "The sums below are for points: after a hit they play on for points, not for the grade. "
        "So the points of hitting can differ from those above."
    )
    verdict = agent.choose(seen).note or f"For points alone I would {solution.action} too."
    sections = [_bands(seen, solution, digits), Section("For points alone", [verdict, aside])]
    return Document(lead, [*sections, *working(seen, solve(seen, agent.later_seats))])


def band_chances(value: Value) -> tuple[float, float, float]:
    top = value.top_band
    middle = max(0.0, value.middle_band)
    return top, middle, max(0.0, 1 - top - middle)


def expected_grade(value: Value) -> float:
    return sum(grade * chance for grade, chance in zip(GRADES, band_chances(value), strict=True))


def _standing(seen: Observation) -> str:
    """Such as "3 behind with 5 rounds to come"."""
    if len(seen.scores) == 1:
        return "alone at the table"
    behind = gap(seen.scores, seen.seat - 1)
    ahead = seen.scores[seen.seat - 1] - sorted(seen.scores)[-2]
    place = f"{behind} behind" if behind else f"{ahead} ahead" if ahead else "tied for the lead"
    rounds = f"with {plural(seen.rounds_left, 'round')} to come"
    return f"{place} {rounds if seen.rounds_left else 'in the last round'}"


def _reason(seen: Observation, solution: Solution) -> tuple[str, int]:
    """What puts the action ahead of the runner-up, and how many decimals of a grade show it."""
    best = solution.action
    second = runner_up({action: value.goal for action, value in solution.values.items()}, best)
    mine = solution.values[best]
    other = solution.values[second]
    grade = expected_grade(mine)
    rival = expected_grade(other)
    weight = WEIGHT_OF_POINTS if seen.rounds_left else WEIGHT_OF_LAST_POINTS
    if grade - rival > max(TIE, weight * (mine.points - other.points)):
        digits = digits_apart(grade, rival, 3)
        return (
            f"{DOING[best]} gives an expected grade of {grade:.{digits}f} and {DOING[second]} "
            f"{rival:.{digits}f}"
        ), digits
    same = f"{DOING[best]} and {DOING[second]} give the same expected grade"
    if mine.goal - other.goal <= TIE:
        return f"{same} and the same points, {signed(mine.points, 2)}; {tie_break(best, second)}", 3
    if (apart := abs(grade - rival)) > TIE:
        same += f", to within {math.ceil(apart * 1000) / 1000:g}"
    return f"{same}, so points decide: {points_compared(solution, best, second)}", 3


def _top_chance(seen: Observation, solution: Solution) -> str:
    """Only a sum that is exact may call a grade certain."""
    chance = solution.values[solution.action].top_band
    is_exact = (solution.exact and not seen.rounds_left) or len(seen.scores) == 1
    if is_exact and min(chance, 1 - chance) <= TIE:
        return f"{chance:.0%}"
    if not 0.001 <= chance <= 0.999:
        return "under 0.1%" if chance < 0.001 else "over 99.9%"
    if is_exact:
        return f"{chance:.1%}"
    return f"about {chance:.1%} or more" if seen.rounds_left else f"about {chance:.1%}"


def _bands(seen: Observation, solution: Solution, digits: int) -> Section:
    rows = [
        [action, *(f"{p:.2%}" for p in band_chances(value))]
        + [f"{expected_grade(value):.{digits}f}", signed(value.points)]
        for action, value in solution.values.items()
    ]
    scale = (
        f"Scores: {' '.join(map(signed_whole, seen.scores))}. I am seat {seen.seat}. "
        f"Ending up to {WIDEST_GAPS[0]} behind the best score earns {GRADES[0]}, up to "
        f"{WIDEST_GAPS[1]} earns {GRADES[1]}, and further behind earns {GRADES[2]}."
    )
    table = [["action", *map(str, GRADES), "grade", "points"], *rows]
    return Section("The chance of each grade", [scale], table, [_method(seen, solution)])


def _method(seen: Observation, solution: Solution) -> str:
    if len(seen.scores) == 1:
        return "With no rival, my score is always the best, so points decide."
    if not solution.exact:
        how = "These chances are an estimate: the sum over every card is too large or uncertain."
    elif not seen.rounds_left:
        how = "This is the last round, so the chances are summed card by card."
    else:
        how = "These chances are approximate. My cards and the dealer's are summed one by one."
        if any(seen.hands[seen.seat :]):
            how += " Later seats' results are taken as if from an endless deck."
        how += (
            " Each seat's score in the rounds to come is taken to be normally distributed, as"
            " if I played them for points. I will play them for the grade, so the chance of"
            f" {GRADES[0]} is a floor."
        )
    if not seen.rounds_left:
        return f"{how} Between equal grades, points decide."
    return (
        f"{how} I maximise the expected grade plus {WEIGHT_OF_POINTS:g} for each point, so points "
        "decide between grades that are nearly equal."
    )
