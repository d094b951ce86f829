"""Advice for the seat whose turn it is."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onesuit.game.cards import card_name
from onesuit.game.charts import Chart
from onesuit.game.observation import Observation
from onesuit.table.table import Table

if TYPE_CHECKING:
    from onesuit.agents.base import Agent


@dataclass(frozen=True)
class Advice:
    """What to do, and what each action is worth.

    Attributes:
        action: The agent's choice: "stand", "hit" or "double".
        ev: The solver's expected points for each legal action, whichever agent chose.
        exact: False where `ev` is an estimate.
        hole: The chance of each card that the hole card can be.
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
    opponents: str = "basic",
    *,
    agent: str | Path | Callable[[Observation], str] = "exact",
) -> Advice:
    """Advise the seat whose turn it is.

    `opponents` is how later seats are assumed to play: "basic", "dealer" or a chart file.
    `agent` is a name, a file, "package.module:name", or a function of an `Observation`.
    """
    from onesuit.agents.loading import assumed_chart, load_agent  # It imports numba.

    seen = table.observe()
    others = load_agent(opponents, table.rules)
    adviser = load_agent(agent, table.rules, others, seen.seat)
    return advice_from(adviser, seen, assumed_chart(others))


def advice_from(agent: "Agent", seen: Observation, later_seats: Chart) -> Advice:
    from onesuit.solver.solve import solve

    solution, choice = solve(seen, later_seats), agent.choose(seen)
    caveat = "" if solution.exact else _why_estimated(seen)
    return Advice(
        action=choice.action,
        ev={action: value.points for action, value in solution.values.items()},
        exact=solution.exact,
        hole={card_name(card): chance for card, chance in seen.hole_odds.items()},
        pile=seen.pile,
        agent=agent.name,
        note=f"{caveat} {choice.note}".strip(),
    )


def _why_estimated(seen: Observation) -> str:
    if not seen._others_keyed:
        return "An estimate, for a fresh deck: the other seats' cards are not keyed."
    if not seen._counted:
        return "An estimate, for a fresh deck: the count is lost until a shuffle is keyed."
    return "An estimate: the exact sum is too large here."
