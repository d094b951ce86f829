"""Any agent's policy, flattened into a chart that takes no notice of the count."""

from collections import Counter, defaultdict
from dataclasses import replace

from onesuit.agents.base import Agent
from onesuit.agents.baselines import ChartAgent
from onesuit.agents.learners import QTableAgent
from onesuit.agents.solvers import ExactAgent, GradeAgent
from onesuit.document import Section
from onesuit.explain.survey import Decision, Setting
from onesuit.explain.why import CHART_LEGEND
from onesuit.game.cards import ACE, TEN, card_name, card_names
from onesuit.game.charts import HANDS, UP_CARDS, Chart, cell, make_chart, mark
from onesuit.game.hands import Hand, hand_name, hand_of, hard_total, is_soft
from onesuit.game.observation import Observation
from onesuit.game.rules import PACK
from onesuit.table.table import Table

_ENOUGH = 25  # Decisions in a cell. With fewer, the agent is asked about a fresh deck.
_MARKS = {("double", "hit"): "D", ("double", "stand"): "Ds"}


def needs_survey(agent: Agent) -> bool:
    return not isinstance(agent, ChartAgent | QTableAgent)


def how_flattened(agent: Agent) -> str:
    if isinstance(agent, ChartAgent):
        return "This is the agent's whole policy."
    if isinstance(agent, QTableAgent):
        return "Each cell is the action with the best Q-value, averaged over the cell's states."
    basis = "action with the best average value" if _solves(agent) else "commonest action"
    return f"Each cell is the {basis} in simulated games. A rare cell is for a fresh 52-card deck."


def chart_of(agent: Agent, setting: Setting, decisions: list[Decision]) -> Chart:
    if isinstance(agent, ChartAgent):
        return agent.chart
    counts = Counter(decision.cell for decision in decisions)
    merits: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for decision in decisions:
        for action, value in decision.values.items():
            merits[decision.cell][action] += value if _solves(agent) else action == decision.action

    def action_in(hand: Hand, can_double: bool, up_card: int) -> str:
        seen = _fresh_position(setting, hand, can_double, up_card)
        if isinstance(agent, QTableAgent):
            return seen.legal_actions[agent.policy.read(seen.position, fine=False).action]
        if counts[at := cell(hand, can_double, up_card)] >= _ENOUGH:
            return max(merits[at], key=merits[at].__getitem__)
        return agent.choose(seen).action

    def mark_of(hand: Hand, up_card: int) -> str:
        first = action_in(hand, _cards_for(hand, True) is not None, up_card)
        if first != "double":
            return first[0].upper()
        later = action_in(hand, False, up_card) if _cards_for(hand, False) else "hit"
        return _MARKS[first, later]

    return make_chart(mark_of)


def chart_sections(chart: Chart) -> list[Section]:
    header = ["hand", *map(card_name, UP_CARDS)]
    hard, soft = (
        [
            [hand_name(hand), *(mark(chart, hand, up_card) for up_card in UP_CARDS)]
            for hand in HANDS
            if is_soft(hand) == wanted
        ]
        for wanted in (False, True)
    )
    return [
        Section("Hard hands", table=[header, *hard]),
        Section("Soft hands", table=[header, *soft], closing=[CHART_LEGEND]),
    ]


def _solves(agent: Agent) -> bool:
    return isinstance(agent, ExactAgent | GradeAgent)


def _cards_for(hand: Hand, can_double: bool) -> list[int] | None:
    """Two cards that make the hand if it may double, and otherwise three."""
    for third in [[]] if can_double else [[card] for card in range(ACE, TEN + 1)]:
        for first in range(TEN, 0, -1):
            cards = [first, hard_total(hand) - first - sum(third), *third]
            if ACE <= cards[1] <= TEN and hand_of(cards) == hand:
                return cards
    return None


def _fresh_position(setting: Setting, hand: Hand, can_double: bool, up_card: int) -> Observation:
    rules = replace(setting.rules, suits=max(PACK, setting.rules.suits), cut=0)
    cards = _cards_for(hand, can_double)
    assert cards is not None
    seen = Table.from_position(rules, card_names(cards), card_name(up_card)).observe()
    # Nobody else is dealt in, so there is no rival to play for the grade against.
    return replace(seen, others_keyed=False)
