"""Agents that do not count: random play, and strategy charts."""

import random

from onesuit.agents.base import Agent, Choice
from onesuit.game.charts import Chart, cell
from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS
from onesuit.simulation.players import LOOKUP, RANDOM, Player


class RandomAgent(Agent):
    name = "random"

    def choose(self, seen: Observation) -> Choice:
        # Seeded by the position, so that a redrawn screen shows the same advice.
        return Choice(random.Random(repr(seen)).choice(seen.legal_actions))

    def player(self, seat: int) -> Player:
        return Player(RANDOM)


class ChartAgent(Agent):
    def __init__(self, name: str, chart: Chart) -> None:
        self.name, self.chart = name, chart

    def choose(self, seen: Observation) -> Choice:
        return Choice(ACTIONS[self.chart[cell(seen._hand, seen.can_double, seen.up_card)]])

    def player(self, seat: int) -> Player:
        return Player(LOOKUP, self.chart)
