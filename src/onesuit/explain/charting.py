"""Any agent's policy, flattened into a chart that takes no notice of the count."""

from collections import Counter, defaultdict

from onesuit.agents.base import Agent, ChartAgent
from onesuit.agents.grids import fresh_chart
from onesuit.agents.opponents import SOLVERS
from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import HANDS, UP_CARDS, Chart, mark
from onesuit.blackjack.features import TOTAL, cell_of
from onesuit.blackjack.hands import hand_name, is_soft
from onesuit.blackjack.observation import Observation
from onesuit.document import Section
from onesuit.explain.decisions import Decision, Seating
from onesuit.explain.kinds import learners_kind
from onesuit.explain.why import CHART_LEGEND

_ENOUGH = 25  # Decisions in a cell. With fewer, the agent is asked about a fresh deck.


def needs_survey(agent: Agent) -> bool:
    if kind := learners_kind(agent):
        return not kind.HAS_OWN_CHART
    return not isinstance(agent, ChartAgent)


def how_flattened(agent: Agent) -> str:
    if isinstance(agent, ChartAgent):
        return "This is the agent's whole policy."
    if not needs_survey(agent):
        return "Each cell is the action with the best Q-value, averaged over the cell's states."
    basis = "action with the best average points" if agent.method in SOLVERS else "commonest action"
    text = (
        f"Each cell is the {basis} in simulated games. A cell that seldom came up has the action "
        f"for a full deck of at least 52 cards."
    )
    if agent.method == "grade":
        text += " A chart cannot see the scores, so this is play for points, not for the grade."
    return text


def chart_of(agent: Agent, seating: Seating, decisions: list[Decision]) -> Chart:
    if isinstance(agent, ChartAgent):
        return agent.chart
    counts = Counter(decision.cell for decision in decisions)
    solves = agent.method in SOLVERS
    merits: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for decision in decisions:
        for action, value in decision.values.items():
            merits[decision.cell][action] += value if solves else action == decision.action

    def action_in(seen: Observation) -> str:
        if needs_survey(agent) and counts[at := cell_of(TOTAL, seen.position)] >= _ENOUGH:
            return max(merits[at], key=merits[at].__getitem__)
        return agent.on_average(seen)

    return fresh_chart(seating.rules, action_in)


def chart_sections(chart: Chart) -> list[Section]:
    header = ["hand", *map(card_name, UP_CARDS)]
    hard, soft = [header], [header]
    for hand in HANDS:
        row = [hand_name(hand), *(mark(chart, hand, up_card) for up_card in UP_CARDS)]
        (soft if is_soft(hand) else hard).append(row)
    return [Section("Hard hands", [], hard), Section("Soft hands", [], soft, [CHART_LEGEND])]
