"""Advice for the seat whose turn it is."""

from dataclasses import asdict, dataclass
from typing import Any

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.loading import AgentSource, Sources, load_agent, load_opponents
from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.simulation.policies import without_doubling
from onesuit.solver.solve import solve
from onesuit.transcript.table import Table


@dataclass(frozen=True)
class Advice:
    """What to do, and what each action is worth.

    Attributes:
        action: The agent's choice: "stand", "hit" or "double". In a state that a learner never
            met it is the basic chart's, and `note` says so.
        ev: The solver's expected points for each legal action, whichever agent chose.
        exact: False where `ev`, or the sum behind the agent's choice, is an estimate.
        hole: The chance of each card that the hole card can be. Empty if it is dealt late.
        pile: The cards left to draw, without the hole card.
        agent: Who chose.
        note: Why the choice is unusual, or why the values are estimates. Often empty.
    """

    action: str
    ev: dict[str, float]
    exact: bool
    hole: dict[str, float]
    pile: int
    agent: str
    note: str

    def to_dict(self) -> dict[str, Any]:
        """What `onesuit advise --json` prints."""
        return asdict(self)


def advise(
    table: Table,
    opponents: Sources = "basic",
    *,
    agent: AgentSource = "exact",
) -> Advice:
    """Advise the seat whose turn it is.

    `opponents` is how later seats are assumed to play: "basic", "dealer" or a chart file.
    A list names one for each seat, or for each seat but the one on turn.
    `agent` is a name, a file, "file.py:name", a trained agent, or a function of an
    `Observation`.
    """
    seen = table.observe()
    others = load_opponents(opponents, table.rules, seen.seat)
    adviser = load_agent(agent, table.rules, others, seen.seat)
    return advice_from(adviser, seen, others.charts)


def advice_from(agent: Agent, seen: Observation, later_seats: SeatCharts) -> Advice:
    hole = {card_name(card): chance for card, chance in seen.hole_odds.items()}
    solution = solve(seen, later_seats)
    choice = agent.choose(seen)
    if choice.never_met:
        action = by_chart(seen if agent.doubles else without_doubling(seen))
        choice = AgentChoice(action, f"{choice.note} This is the basic chart's action.")
    exact = solution.exact and choice.exact
    caveat = "" if exact else _why_estimated(seen, solution.exact)
    return Advice(
        action=choice.action,
        ev={action: value.points for action, value in solution.values.items()},
        exact=exact,
        hole=hole,
        pile=seen.pile,
        agent=agent.name,
        note=f"{caveat} {choice.note}".strip(),
    )


def _why_estimated(seen: Observation, points_are_exact: bool) -> str:
    if points_are_exact:
        return "The points are exact, but the grade's chances are an estimate."
    if not seen.others_keyed:
        return "An estimate, for a fresh deck: the other seats' cards are not keyed."
    if not seen.counted:
        return "An estimate, for a fresh deck: the count is lost until a shuffle is keyed."
    if not seen.belief.complete:
        return "An estimate: too little is known of the cards that were dealt unseen."
    return "An estimate: the exact sum is too large here."
