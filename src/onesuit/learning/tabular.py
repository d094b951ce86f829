"""Training a Q-table at a simulated table. An episode is one round, and its points the reward."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from onesuit.compiling import allocate, kernel
from onesuit.errors import require_range
from onesuit.game.features import state_of
from onesuit.game.round import legal_actions, points
from onesuit.learning.learner import (
    EARLY_VISITS,
    MOST_TRACED,
    Learner,
    Update,
    choose_action,
    epsilon_of,
    learn,
)
from onesuit.learning.q_table import DECIMALS, Policy, QTable
from onesuit.learning.recipe import TABULAR, Recipe
from onesuit.learning.schedules import alpha_at
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.game import (
    Game,
    act,
    begin_game,
    begin_round,
    end_round,
    new_games,
    position_of,
)
from onesuit.simulation.players import Player, Seats, play_seats, search_for, seat_players
from onesuit.solver.search import Search


class Task:
    root: np.uint64
    seat: int
    features: int
    may_double: bool


@kernel
def _train(
    learner: Learner,
    table: tuple[Any, Any],
    task: Task,
    game: Game,
    seats: Seats,
    search: Search | None,
    episodes: int,
) -> None:
    values, visits = table
    for _ in range(episodes):
        if game.seen.rounds_left == 0:
            begin_game(game, task.root, learner.episodes)
        begin_round(game)
        while play_seats(game, seats, search):  # It stops on each of the learner's turns.
            state = state_of(task.features, position_of(game.seen))
            legal = legal_actions(game.seen.this_round.can_double and task.may_double)
            act(game, choose_action(learner, values, state, legal))
        end_round(game)
        learn(learner, values, visits, float(points(game.seen.this_round, task.seat)))


def new_learner(recipe: Recipe, done: int, episodes: int, trace: int = 0) -> Learner:
    """A learner that has `done` episodes behind it and plans `episodes` more."""
    require_range("trace", trace, 0, MOST_TRACED)
    learner = allocate(Learner)
    learner.algorithm, learner.gamma = TABULAR.index(recipe.algorithm), recipe.gamma
    learner.alpha, learner.alpha_decay = recipe.alpha, recipe.alpha_decay
    learner.early_alphas = alpha_at(np.arange(EARLY_VISITS) + 1, recipe.alpha, recipe.alpha_decay)
    learner.first_epsilon, learner.last_epsilon = recipe.epsilon, recipe.epsilon_min
    learner.episodes, learner.decay_episodes = done, recipe.epsilon_decay * (done + episodes)
    learner.dice.state = root_seed(recipe.seed, Purpose.TRAINING, done)
    learner.trace_wanted, learner.trace_every = trace, max(1, episodes // max(1, trace))
    learner.until_trace = 1
    return learner


class TabularTrainer:
    """`lineup` has an outside player in the learner's seat."""

    chunk = 500_000  # Episodes between chances to interrupt.

    def __init__(self, table: QTable, lineup: Sequence[Player], episodes: int, trace: int) -> None:
        recipe = table.recipe
        self.learned = table
        self._learner = new_learner(recipe, table.episodes, episodes, trace)
        self._game = new_games(recipe.rules, recipe.rounds)[0]
        self._seats, self._search = seat_players(lineup), search_for(lineup)
        self._task = task = allocate(Task)
        task.root, task.seat = root_seed(recipe.seed, Purpose.TRAINING), recipe.seat - 1
        task.features, task.may_double = recipe.feature_set, recipe.double
        if self._search is not None:
            self.chunk = 2000

    @property
    def epsilon(self) -> float:
        return float(epsilon_of(self._learner))

    @property
    def trace(self) -> list[Update]:
        return list(self._learner.traced[: self._learner.trace_count])

    def train(self, episodes: int) -> None:
        arrays = self.learned.values, self.learned.visits
        try:
            _train(
                self._learner, arrays, self._task, self._game, self._seats, self._search, episodes
            )
        finally:  # Ctrl-C arrives just after the kernel.
            self.learned.episodes = int(self._learner.episodes)

    def finish(self) -> None:
        """Round the values as the file will, so that the saved table is this very one."""
        table, states = self.learned, self.learned.visited()
        table.values[:, states] = table.values[:, states].round(DECIMALS)

    def player(self) -> Player:
        return Policy(self.learned).player(self.learned.recipe.rules)
