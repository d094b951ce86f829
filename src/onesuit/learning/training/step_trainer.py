"""What the trainers that learn step by step share: a table to play at, and a `Trainee`."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from onesuit.blackjack.round import ACTIONS, OVER, legal_actions, points
from onesuit.blackjack.rules import House
from onesuit.compiling import allocate, jitable, kernel
from onesuit.errors import require_range
from onesuit.learning.borrowing import LearnedRow
from onesuit.learning.learner import Learner, Trainer
from onesuit.learning.training.steps import (
    EARLY_VISITS,
    MOST_TRACED,
    Trainee,
    Update,
    alpha_at,
    set_epsilon,
)
from onesuit.learning.update_rules import RULES
from onesuit.simulation.chance import Purpose, Seed, root_seed
from onesuit.simulation.lineup import slowdown
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import GameState, act, begin_game, begin_round, end_round, take_chair
from onesuit.simulation.stepping import Chair, Games


class TrainingLoop:
    """What a compiled loop over episodes must know."""

    root: Seed
    chair: int
    features: int
    tags: int
    may_double: bool
    tells_first: bool
    goal: int  # Stop at this many episodes.


@jitable
def deal_if_due(game: GameState, houses: list[House], loop: TrainingLoop, episodes: int) -> None:
    """Deal once a round is over. A new game's number is the count of episodes so far."""
    if game.seen.this_round.phase == OVER:
        if game.seen.rounds_left == 0:
            begin_game(game, loop.root, episodes)
            take_chair(game, houses, loop.chair)
        begin_round(game)


def deal_episode(games: Games, root: Seed, episodes: int) -> None:
    """Deal as `deal_if_due` does, for a learner that decides in Python."""
    if games.states["seen"]["rounds_left"][0] == 0:
        games.begin(root, episodes)
    games.step()


@jitable
def legal_now(game: GameState, loop: TrainingLoop) -> int:
    return legal_actions(game.seen.this_round.first_action and loop.may_double)


@jitable
def final_reward(game: GameState) -> float:
    end_round(game)
    return float(points(game.seen.this_round, game.chair - 1))


@kernel
def _take_action(games: list[GameState], action: int) -> None:
    act(games[0], action)


def new_trainee(learner: Learner, episodes: int, trace: int = 0) -> Trainee:
    """For a learner that plans `episodes` more."""
    require_range("trace", trace, 0, MOST_TRACED)
    hyper = learner.hyperparameters
    trainee = allocate(Trainee)
    trainee.rule = RULES.index(learner.rule) if learner.rule else 0  # Their own asks for no target.
    trainee.tables = RULES[trainee.rule].tables
    trainee.alpha = hyper.alpha
    trainee.alpha_decay = hyper.alpha_decay
    trainee.early_alphas = alpha_at(np.arange(EARLY_VISITS) + 1, hyper.alpha, hyper.alpha_decay)
    trainee.gamma = hyper.gamma
    trainee.first_epsilon = hyper.epsilon
    trainee.last_epsilon = hyper.epsilon_min
    trainee.decay_episodes = hyper.epsilon_decay * max(1, learner.episodes + episodes)
    trainee.rng.state = root_seed(hyper.seed, Purpose.TRAINING, learner.episodes)
    trainee.episodes = learner.episodes
    trainee.trace_wanted = trace
    trainee.trace_every = max(1, episodes // max(1, trace))
    trainee.until_trace = 1
    set_epsilon(trainee)
    return trainee


def spread_rows(rows: Mapping[int, LearnedRow], numbers: Any, visits: Any) -> None:
    """Write a learner's rows into arrays: `numbers[state, action, :]` and `visits[state, :]`."""
    for state, row in rows.items():
        numbers[state] = row.numbers
        visits[state] = row.visits


class VisitedRows(Mapping[int, LearnedRow]):
    """The inverse of `spread_rows`: a copy of the arrays' visited rows, in their states' order.

    A row is made only when it is asked for. As lists, the largest table's would take a gigabyte.
    """

    def __init__(self, numbers: Any, visits: Any, decimals: int) -> None:
        states = np.unique(np.flatnonzero(visits) // len(ACTIONS))
        self._places = {state: place for place, state in enumerate(states.tolist())}
        # Rounded as a file will, so that the saved learner is this very one.
        self._numbers = numbers[states].round(decimals)
        self._visits = visits[states]

    def __getitem__(self, state: int) -> LearnedRow:
        place = self._places[state]
        return LearnedRow(self._numbers[place].tolist(), self._visits[place].tolist())

    def __iter__(self) -> Iterator[int]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class StepTrainer(Trainer):
    chunk = 500_000  # Episodes between chances to interrupt.

    def __init__(
        self, learner: Learner, lineup: Sequence[Policy], episodes: int, trace: int = 0
    ) -> None:
        hyper = learner.hyperparameters
        self.learner = learner
        self._trainee = new_trainee(learner, episodes, trace)
        self.games = Games(hyper.tables, lineup, hyper.rounds, Chair(hyper.chair))
        self._loop = loop = allocate(TrainingLoop)
        loop.root = root_seed(hyper.seed, Purpose.TRAINING)
        loop.chair = hyper.chair
        loop.tags = hyper.tags
        loop.may_double = hyper.double
        if slowdown(lineup, hyper.rules) > 1:
            self.chunk = 2000

    @property
    def epsilon(self) -> float:
        return float(self._trainee.epsilon)

    @property
    def trace(self) -> list[Update]:
        return list(self._trainee.traced[: self._trainee.trace_count])

    def train(self, episodes: int) -> None:
        self._loop.goal = self.learner.episodes + episodes
        try:
            while self._train():
                _take_action(self.games.states, self.games.onlooker.ask(self.games.lineup))
        finally:  # Ctrl-C arrives just after the kernel.
            self.learner.episodes = int(self._trainee.episodes)

    def trace_one_episode(self) -> list[Update]:
        """Train on one round, and store the result. Its updates last until the next call."""
        trainee = self._trainee
        trainee.trace_count = 0
        trainee.trace_wanted = MOST_TRACED
        trainee.trace_every = trainee.until_trace = 1
        self.train(1)
        trainee.trace_wanted = 0
        self.store()
        return self.trace

    @abstractmethod
    def _train(self) -> bool:
        """Up to the goal, or until an opponent must decide in Python, which returns True."""
