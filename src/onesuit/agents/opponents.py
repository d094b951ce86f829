"""Who sits in the other seats."""

from collections.abc import Mapping

from onesuit.agents.base import Agent, ChartAgent
from onesuit.blackjack.charts import CHARTS, SeatCharts
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.simulation.policies import Policy

SOLVERS = ("exact", "grade")
_BASIC = ChartAgent("basic", CHARTS["basic"])


class Opponents:
    """An agent for each seat, from 1. A seat that is not named plays the basic chart."""

    def __init__(self, by_seat: Mapping[int, Agent] | None = None) -> None:
        self._by_seat = dict(by_seat or {})
        self.agents = list(self._by_seat.values()) or [_BASIC]
        seated = map(self.at, range(1, MAX_SEATS + 1))
        self.charts: SeatCharts = tuple(_as_chart(agent).chart for agent in seated)

    @property
    def name(self) -> str:
        return _names(self.agents)

    @property
    def assumed_name(self) -> str:
        """How the solver takes them to play, as `charts` has it."""
        return _names([_as_chart(agent) for agent in self.agents])

    @property
    def count_cards(self) -> bool:
        return any(agent.method in SOLVERS for agent in self.agents)

    def at(self, seat: int) -> Agent:
        return self._by_seat.get(seat, _BASIC)

    def policy(self, seat: int) -> Policy:
        return self.at(seat).policy(seat)


def _as_chart(agent: Agent) -> ChartAgent:
    return agent if isinstance(agent, ChartAgent) else _BASIC


def _names(agents: list[Agent]) -> str:
    names = [agent.name for agent in agents]
    return names[0] if len(set(names)) == 1 else ", ".join(names)
