"""A training run, for any learner: chunks of episodes, with the curve measured between them."""

import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Protocol

from onesuit.errors import require_range
from onesuit.learning.curve import CurvePoint, checkpoints
from onesuit.learning.learner import Update
from onesuit.learning.network import Network, save_network
from onesuit.learning.q_table import QTable
from onesuit.learning.q_table_file import save_q_table
from onesuit.learning.recipe import MAX_EPISODES, Recipe
from onesuit.learning.tabular import TabularTrainer
from onesuit.simulation.batches import Plan
from onesuit.simulation.contests import Entrant, evaluate, lineup_of
from onesuit.simulation.players import OUTSIDE, Player, require_compiled, search_for

Learned = QTable | Network
_ROUNDS_A_POINT = 100_000
_SLOW_ROUNDS_A_POINT = 4000  # Where Python or the solver decides.


class Trainer(Protocol):
    chunk: int

    @property
    def learned(self) -> Learned: ...
    @property
    def epsilon(self) -> float: ...
    def train(self, episodes: int) -> None: ...
    def finish(self) -> None: ...
    def player(self) -> Player: ...


def untrained(recipe: Recipe) -> Learned:
    return Network.at_random(recipe) if recipe.algorithm == "dqn" else QTable.of_zeros(recipe)


def save_learned(learned: Learned, path: Path) -> None:
    if isinstance(learned, Network):
        save_network(learned, path)
    else:
        save_q_table(learned, path)


class Training:
    def __init__(self, learned: Learned, opponent: Entrant, episodes: int, trace: int = 0) -> None:
        require_range("episodes", episodes, 1, MAX_EPISODES)
        recipe = learned.recipe
        lineup = lineup_of(recipe.rules, lambda _: Player(OUTSIDE), recipe.seat, opponent)
        require_compiled(lineup)
        self.trainer: Trainer
        if isinstance(learned, QTable):
            self.trainer = TabularTrainer(learned, lineup, episodes, trace)
        else:
            from onesuit.learning.dqn import DqnTrainer

            self.trainer = DqnTrainer(learned, lineup, episodes)
        self.seconds = 0.0  # Spent on episodes alone.
        self._opponent, self._episodes = opponent, episodes
        self._slow = search_for(lineup) is not None or isinstance(learned, Network)

    @property
    def trace(self) -> list[Update]:
        return self.trainer.trace if isinstance(self.trainer, TabularTrainer) else []

    def run(
        self, measure: bool = True, at_each_point: Callable[[], None] = lambda: None
    ) -> Generator[int, None, None]:
        """Yields the episodes of each chunk. What was learned is whole after an interrupt."""
        trainer, learned = self.trainer, self.trainer.learned
        trainer.train(0)  # Compile before the clock starts.
        try:
            for checkpoint in checkpoints(learned.episodes, self._episodes):
                while (before := learned.episodes) < checkpoint:
                    started = time.perf_counter()
                    trainer.train(min(trainer.chunk, checkpoint - before))
                    self.seconds += time.perf_counter() - started
                    yield learned.episodes - before
                if measure and not (learned.curve and learned.curve[-1].episodes == before):
                    learned.curve.append(self._measure())
                    at_each_point()
        finally:
            trainer.finish()

    def _measure(self) -> CurvePoint:
        """Greedy play, on games that training never sees."""
        learned, player = self.trainer.learned, self.trainer.player()
        recipe = learned.recipe
        games = max(2, (_SLOW_ROUNDS_A_POINT if self._slow else _ROUNDS_A_POINT) // recipe.rounds)
        plan = Plan(recipe.rules, games, recipe.seed, recipe.rounds, threads=1)
        result = evaluate(plan, [lambda _: player], recipe.seat, self._opponent)[0].to_dict()
        measured = (result["ev_per_round"], result["ci95"], result["wins"], self.trainer.epsilon)
        return CurvePoint(learned.episodes, *(round(number, 4) for number in measured))
