"""A training run, for any learner: chunks of episodes, with the curve measured between them."""

import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace

from onesuit.blackjack.observation import Observation
from onesuit.errors import OnesuitError, require_range
from onesuit.learning.dqn.model import Network
from onesuit.learning.hyperparameters import MAX_EPISODES
from onesuit.learning.learner import CurvePoint, Learner, Trainer
from onesuit.learning.linear.model import Linear
from onesuit.learning.linear.train import LinearTrainer
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.tabular.model import QTable, TableLearner
from onesuit.learning.tabular.train import OwnFunctionsTrainer, TabularTrainer
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import PolicyBySeat, evaluate, lineup_around
from onesuit.simulation.lineup import slowdown
from onesuit.simulation.policies import Policy

_POINTS = 20  # Of the learning curve.
_FIRST_POINT = 10  # Episodes.
_FIRST_CHECK = 100  # Episodes. A learner that cannot be saved is stopped this early.
_CHECKED_DECISIONS = 1000  # The latest of the curve's.


def checkpoints(done: int, episodes: int) -> list[int]:
    """Where to measure: before any episode, and then evenly on a log scale."""
    if episodes == 0:
        return [done]
    first = _FIRST_POINT if episodes > 100 * _FIRST_POINT else 1
    growth = (episodes / first) ** (1 / (_POINTS - 1))
    steps = [round(first * growth**point) for point in range(_POINTS - 1)]
    return sorted({done, *(done + step for step in steps), done + episodes})


def _trainer_for(learner: Learner, lineup: Sequence[Policy], episodes: int, trace: int) -> Trainer:
    """The trainer for `episodes` more, among these players. It notes `trace` of its updates."""
    if isinstance(learner, Linear):
        return LinearTrainer(learner, lineup, episodes, trace)
    if isinstance(learner, QTable) and learner.rule:
        return TabularTrainer(learner, lineup, episodes, trace)
    if trace:
        raise OnesuitError("--trace is for the built-in tables and linear.")
    if isinstance(learner, TableLearner):
        return OwnFunctionsTrainer(learner, lineup, episodes)
    if isinstance(learner, OwnLearner):
        from onesuit.learning.own.train import OwnLoopTrainer  # It imports Gymnasium.

        return OwnLoopTrainer(learner, lineup, episodes)
    from onesuit.learning.dqn.train import DqnTrainer  # It imports JAX.

    assert isinstance(learner, Network)
    return DqnTrainer(learner, lineup, episodes)


class Training:
    """One run of a learner's training. Its `run` does the work."""

    curve_rounds = 100_000  # For each point. Fewer where a network, the solver or Python decides.

    def __init__(
        self, learner: Learner, opponent: PolicyBySeat, episodes: int, trace: int = 0
    ) -> None:
        require_range("episodes", episodes, 0, MAX_EPISODES)
        hyper = learner.hyperparameters
        self.learner = learner
        self.seconds = 0.0  # Spent on episodes alone.
        self._opponent = opponent
        self._episodes = episodes
        self._check_at = learner.episodes + _FIRST_CHECK
        self._decisions: deque[Observation] = deque(maxlen=_CHECKED_DECISIONS)
        self._lineup = lineup_around(hyper.fullest_table, hyper.chair, opponent)
        self.trainer = _trainer_for(learner, self._lineup, episodes, trace)

    def run(
        self, measure: bool = True, at_each_point: Callable[[], None] = lambda: None
    ) -> Generator[int, None, None]:
        """Yields the episodes of each chunk. What was learned is whole after an interrupt."""
        self.trainer.train(0)  # Compile before the clock starts.
        try:
            for checkpoint in checkpoints(self.learner.episodes, self._episodes):
                while (before := self.learner.episodes) < checkpoint:
                    started = time.perf_counter()
                    self.trainer.train(min(self.trainer.chunk, checkpoint - before))
                    self.seconds += time.perf_counter() - started
                    if self.learner.episodes == before:  # The user's own loop has ended.
                        break
                    yield self.learner.episodes - before
                if measure and self.measure():
                    at_each_point()
                if self._check_at and self.learner.episodes >= self._check_at:
                    self._check_at = 0
                    self.check_file()
        finally:
            self.trainer.close()
            self.trainer.store()

    def check_file(self) -> None:
        """Raise unless the file of a learner that plays by the user's code would be whole."""
        if self._decisions:
            self.trainer.check_file(self._decisions)

    def measure(self) -> bool:
        """Add to the curve, unless it is up to date: greedy play, on games never trained on.

        That brings the learner's numbers up to date too.
        """
        learner = self.learner
        hyper = learner.hyperparameters
        if learner.curve and learner.curve[-1].episodes == learner.episodes:
            return False
        self.trainer.store()
        policy = learner.policy(hyper.rules)
        if learner.PLAYS_BY:
            policy = replace(policy, act=self._act_and_note)
        rounds = round(self.curve_rounds / slowdown([policy, *self._lineup], hyper.rules))
        rounds = max(rounds, self.curve_rounds // 25)  # Fewer would tell nothing.
        games = max(len(hyper.seats) + 1, rounds // hyper.rounds)
        series = Series(hyper.rules, games, hyper.seed, hyper.rounds, threads=1)
        result = evaluate(series, [lambda _: policy], hyper.chair, self._opponent)[0].result()
        points, ci95, wins = (round(x, 4) for x in (result.ev_per_round, result.ci95, result.wins))
        epsilon = self.trainer.epsilon and round(self.trainer.epsilon, 4)
        learner.curve.append(CurvePoint(learner.episodes, points, ci95, wins, epsilon))
        return True

    def _act_and_note(self, seen: Observation) -> int:
        self._decisions.append(seen)
        return self.learner.act(seen)
