"""Agents that do not count: random play, and strategy charts."""

import random

from onesuit.agents.base import Agent, AgentChoice
from onesuit.blackjack.charts import Chart
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.simulation.policies import CHART, RANDOM, Policy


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
