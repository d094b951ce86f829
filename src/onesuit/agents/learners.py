"""Learned agents: a Q-table, a network, and the Q-table that trains itself on first use."""

import contextlib
import hashlib
import warnings
from dataclasses import replace
from pathlib import Path

from onesuit.agents.base import Agent, Choice
from onesuit.agents.baselines import ChartAgent
from onesuit.errors import FileError, OnesuitWarning
from onesuit.files.settings import as_pairs
from onesuit.files.storage import home, read_text
from onesuit.game.charts import CHARTS
from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS
from onesuit.game.rules import Rules
from onesuit.learning.network import Network
from onesuit.learning.q_table import FINE, HAND_ONLY, Policy, QTable, Reading
from onesuit.learning.q_table_file import MAX_BYTES, find_q_table, save_q_table
from onesuit.learning.recipe import Recipe
from onesuit.learning.training import Learned, Training
from onesuit.progress import progress_bar
from onesuit.simulation.players import Player


class QTableAgent(Agent):
    def __init__(self, name: str, table: QTable, rules: Rules) -> None:
        self.name, self.table, self.policy, self._rules = name, table, Policy(table), rules
        self.method = table.recipe.algorithm

    def read(self, seen: Observation) -> Reading:
        return self.policy.read(seen.position, self._has_fine_state(seen))

    def choose(self, seen: Observation) -> Choice:
        reading, note = self.read(seen), ""
        if reading.level != FINE:
            cause = "was seldom visited" if self._has_fine_state(seen) else "is not known here"
            basis = "the hand alone" if reading.level == HAND_ONLY else "the hand and the dealer"
            note = f"The full state {cause}, so this is a coarser one: {basis}."
        return Choice(ACTIONS[reading.action], note)

    def player(self, seat: int) -> Player:
        return self.policy.player(self._rules)

    def _has_fine_state(self, seen: Observation) -> bool:
        return seen.counted and self.policy.suits(seen.rules)


class NetworkAgent(Agent):
    method = "dqn"

    def __init__(self, name: str, network: Network) -> None:
        self.name, self.network = name, network

    def choose(self, seen: Observation) -> Choice:
        return Choice(ACTIONS[self.network.act(seen)])


class SelfTrainingAgent(Agent):
    """Q-learning with the usual settings. Each seat has its own table, kept on disk."""

    method = "q-learning"

    def __init__(self, features: str, rules: Rules, show_progress: bool) -> None:
        self.name = "q-learning" if features == "hi-lo" else f"q-learning/{features}"
        self._recipe, self._show_progress = Recipe(features=features, rules=rules), show_progress
        self._by_seat: dict[int, QTableAgent] = {}

    def in_seat(self, seat: int) -> QTableAgent:
        if seat not in self._by_seat:
            table = self._cached(replace(self._recipe, seat=seat))
            self._by_seat[seat] = QTableAgent(self.name, table, self._recipe.rules)
        return self._by_seat[seat]

    def choose(self, seen: Observation) -> Choice:
        return self.in_seat(seen.seat).choose(seen)

    def player(self, seat: int) -> Player:
        return self.in_seat(seat).player(seat)

    def _cached(self, recipe: Recipe) -> QTable:
        digest = hashlib.sha256(" ".join(as_pairs(recipe, as_released=True)).encode()).hexdigest()[
            :12
        ]
        path = home() / "learners" / f"{recipe.features}-seat-{recipe.seat}-{digest}.csv"
        with contextlib.suppress(FileError):  # Missing or damaged: train it again.
            if table := find_q_table(path, read_text(path, MAX_BYTES)):
                return table
        table, episodes = QTable.of_zeros(recipe), recipe.usual_episodes
        training = Training(table, ChartAgent("basic", CHARTS["basic"]).player, episodes)
        title = f"Training {self.name} for seat {recipe.seat}, once"
        with progress_bar(title, episodes, self._show_progress) as advance:
            for done in training.run():
                advance(done)
        try:
            save_q_table(table, path)
        except FileError as error:
            warnings.warn(f"{error} It will train again next time.", OnesuitWarning, stacklevel=2)
        return table


def warn_of_other_rules(path: Path, recipe: Recipe, rules: Rules, seat: int | None) -> None:
    trained, used = as_pairs(recipe.rules), as_pairs(rules)
    if seat is not None:
        trained, used = [*trained, f"seat={recipe.seat}"], [*used, f"seat={seat}"]
    if trained != used:
        was = " ".join(pair for pair in trained if pair not in used)
        now = " ".join(pair for pair in used if pair not in trained)
        message = f"{path} was trained with {was}, and here it is {now}. It may play worse."
        warnings.warn(message, OnesuitWarning, stacklevel=2)


def learned_by(agent: Agent) -> Learned | None:
    if isinstance(agent, QTableAgent):
        return agent.table
    return agent.network if isinstance(agent, NetworkAgent) else None
