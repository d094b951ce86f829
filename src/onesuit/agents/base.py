"""What every agent can do, and the simplest ones. Nothing here needs the simulator."""

import random
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from onesuit.agents.grids import fresh_chart, grid_of
from onesuit.blackjack.charts import Chart
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import Rules
from onesuit.simulation.policies import CHART, OUTSIDE, RANDOM, Policy, without_doubling

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class AgentChoice(NamedTuple):
    action: str
    note: str = ""  # What the user should know about it.
    exact: bool = True  # False if it rests on a sum that was cut short.
    never_met: bool = False  # Whether a learner has learned nothing about this state.


class Agent(ABC):
    name: str
    method: str  # Which kind of explanation, report and quiz fits it.
    doubles = True  # Whether it may ever double.

    def __repr__(self) -> str:
        return f"<agent {self.name}>"

    @abstractmethod
    def choose(self, seen: Observation) -> AgentChoice:
        """A legal action."""

    def act(self, seen: Observation) -> str:
        """The action alone: "stand", "hit" or "double"."""
        return self.choose(seen).action

    def on_average(self, seen: Observation) -> str:
        """Its action for this hand and up-card, whatever is unseen. `seen` has a fresh deck."""
        return self.act(seen)

    def plot_policy(self) -> "Figure":
        """The hard and soft grids of what it does on average."""
        from onesuit.agents.figures import heat_maps

        return heat_maps({self.name: grid_of(fresh_chart(Rules(), self.on_average))})

    def in_seat(self, seat: int) -> "Agent":
        """The agent that really plays in this seat, ready to choose."""
        return self

    def policy(self, seat: int) -> Policy:
        """The agent in a simulated seat, from 1. Unless it is compiled, the game asks `choose`."""
        return Policy(OUTSIDE, act=self._action_number)

    def _action_number(self, seen: Observation) -> int:
        return ACTIONS.index(self.choose(seen).action)


class NeverDouble(Agent):
    """Any agent in the plain game: it is told that only hit and stand are legal."""

    doubles = False

    def __init__(self, inner: Agent) -> None:
        self.inner = inner
        self.name = inner.name
        self.method = inner.method

    def choose(self, seen: Observation) -> AgentChoice:
        return self.inner.choose(without_doubling(seen))

    def on_average(self, seen: Observation) -> str:
        return self.inner.on_average(without_doubling(seen))

    def in_seat(self, seat: int) -> Agent:
        return NeverDouble(self.inner.in_seat(seat))

    def policy(self, seat: int) -> Policy:
        return replace(self.inner.policy(seat), may_double=False)


class RandomAgent(Agent):
    name = method = "random"

    def choose(self, seen: Observation) -> AgentChoice:
        # Seeded by the position, so that a redrawn screen shows the same advice.
        return AgentChoice(random.Random(repr(seen)).choice(seen.legal_actions))

    def policy(self, seat: int) -> Policy:
        return Policy(RANDOM)


class ChartAgent(Agent):
    method = "chart"

    def __init__(self, name: str, chart: Chart) -> None:
        self.name = name
        self.chart = chart

    def choose(self, seen: Observation) -> AgentChoice:
        return AgentChoice(by_chart(seen, self.chart))

    def policy(self, seat: int) -> Policy:
        return Policy(CHART, self.chart)
