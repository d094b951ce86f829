"""Why this action? One sentence to say aloud, and then the working."""

from onesuit.agents.base import Agent, ChartAgent, NeverDouble, RandomAgent
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.solvers import ExactAgent, GradeAgent
from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import UP_CARDS, Chart, SeatCharts, mark
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation
from onesuit.document import Document, Section
from onesuit.explain.grade_reasons import explain_grade
from onesuit.explain.kinds import kind_of
from onesuit.explain.solver_reasons import explain_exact
from onesuit.explain.wording import signed, situation
from onesuit.simulation.policies import without_doubling
from onesuit.solver.solve import Solution, solve

CHART_LEGEND = "H hit, S stand, D double or else hit, Ds double or else stand."


def explain(agent: Agent, seen: Observation, later_seats: SeatCharts) -> Document:
    agent = agent.in_seat(seen.seat)
    seen = seen if agent.doubles else without_doubling(seen)
    agent = agent.inner if isinstance(agent, NeverDouble) else agent
    if isinstance(agent, ExactAgent):
        return explain_exact(seen, agent.later_seats)
    if isinstance(agent, GradeAgent):
        return explain_grade(agent, seen)
    exact = solve(seen, later_seats)
    if isinstance(agent, LearnedAgent):
        return kind_of(agent.learned).explain(agent, seen, exact)
    lead = f"With {situation(seen)}, I {agent.choose(seen).action}, because"
    if isinstance(agent, ChartAgent):
        row = _chart_row(agent.chart, seen)
        return Document(f"{lead} that is what my chart's cell says.", [row, _exact_values(exact)])
    random = isinstance(agent, RandomAgent)
    reason = "I picked a legal action at random" if random else f"the code of {agent.name} says so"
    return Document(f"{lead} {reason}.", [_exact_values(exact)])


def _chart_row(chart: Chart, seen: Observation) -> Section:
    marks = {up_card: mark(chart, seen.position.hand, up_card) for up_card in UP_CARDS}
    cells = [f"[{text}]" if card == seen.up_card else text for card, text in marks.items()]
    return Section(
        "The cell",
        table=[["hand", *map(card_name, UP_CARDS)], [hand_name(seen.position.hand), *cells]],
        closing=[f"{CHART_LEGEND} A chart takes no notice of the cards that have gone."],
    )


def _exact_values(exact: Solution) -> Section:
    rows = [[action, signed(value.points)] for action, value in exact.values.items()]
    return Section(
        "The solver's values",
        table=[["action", "points"], *rows],
        closing=[f"The solver would {exact.action}."],
    )
