"""Training a Q-table at a simulated table. An episode is one round, and its points the reward."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from onesuit.blackjack.features import state_count, state_of
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import House
from onesuit.compiling import kernel
from onesuit.learning.tabular.base import DECIMALS
from onesuit.learning.tabular.model import QTable
from onesuit.learning.training.step_trainer import (
    StepTrainer,
    TrainingLoop,
    deal_if_due,
    final_reward,
    legal_now,
    spread_rows,
    visited_rows,
)
from onesuit.learning.training.steps import Trainee, choose_action, learn
from onesuit.simulation.lineup import PackedLineup, play_seats, search_for
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import GameState, act, is_chairs_turn, position_of
from onesuit.solver.search import Search


@kernel
def _train(
    trainee: Trainee,
    table: tuple[Any, Any],
    loop: TrainingLoop,
    games: list[GameState],
    houses: list[House],
    seats: PackedLineup,
    search: Search | None,
) -> bool:
    values, visits = table
    game = games[0]
    while trainee.episodes < loop.goal:
        deal_if_due(game, houses, loop, trainee.episodes)
        while play_seats(game, seats, search):  # It stops on each of the learner's turns.
            if not is_chairs_turn(game):
                return True
            state = state_of(loop.features, position_of(game.seen), loop.tags)
            if not loop.tells_first:
                state -= state % 2  # A first action's states are the odd ones.
            act(game, choose_action(trainee, values, state, legal_now(game, loop)))
        learn(trainee, values, visits, final_reward(game))
    return False


class TabularTrainer(StepTrainer):
    learner: QTable

    def __init__(self, table: QTable, lineup: Sequence[Policy], episodes: int, trace: int) -> None:
        super().__init__(table, lineup, episodes, trace)
        self._loop.features = table.hyperparameters.feature_set
        self._loop.tells_first = table.tells_first
        shape = state_count(self._loop.features), len(ACTIONS)
        self._values = np.zeros((table.tables, *shape))
        self._visits = np.zeros(shape, np.int64)
        spread_rows(table.rows, self._values.transpose(1, 2, 0), self._visits)

    def _train(self) -> bool:
        table = self._values, self._visits
        games = self.games
        setting = games.states, games.houses, games.seats, search_for(games.lineup)
        return _train(self._trainee, table, self._loop, *setting)

    def store(self) -> None:
        self.learner.take_rows({})  # The largest table's rows must not be held twice.
        by_state = self._values.transpose(1, 2, 0)
        self.learner.take_rows(visited_rows(by_state, self._visits, DECIMALS))
