"""Semi-gradient Q-learning: each weight moves by the error times the number that it multiplies.

    w ← w + α · (r + γ · max Q(s′, ·) − Q(s, a)) · x(s)

"Semi", because the target is held fixed although it depends on the weights too.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from onesuit.blackjack.features import LINEAR_ROWS, TERMS, linear_row, weighted, write_terms
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import House
from onesuit.compiling import Fixed, allocate, jitable, kernel
from onesuit.learning.linear.model import WEIGHT_DECIMALS, Linear
from onesuit.learning.training.step_trainer import (
    StepTrainer,
    TrainingLoop,
    VisitedRows,
    deal_if_due,
    final_reward,
    legal_now,
    spread_rows,
)
from onesuit.learning.training.steps import (
    MOST_STEPS,
    Trainee,
    choose_action,
    end_episode,
    is_traced,
    note_update,
    target_of,
)
from onesuit.simulation.lineup import PackedLineup, play_seats, search_for
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import GameState, act, is_chairs_turn, position_of
from onesuit.solver.search import Search


class Episode:
    """By step. Its values are a small Q-table whose states are the steps' numbers."""

    row_count: int  # How many the learner has.
    rows: Annotated[list[int], Fixed(MOST_STEPS + 1)]
    terms: Annotated[Any, Fixed((MOST_STEPS + 1, TERMS), float)]
    values: Annotated[Any, Fixed((1, MOST_STEPS + 1, len(ACTIONS)), float)]


@jitable
def step_size(alpha: float, decay: float, visits: int, terms: Any) -> float:
    """It falls with the visits, and never corrects more than the share α of the error."""
    falling = 25 / (visits + 50)
    return min(alpha / weighted(terms, terms), falling if decay == 1 else falling**decay)


@jitable
def update(weights: Any, terms: Any, error: float, step: float) -> None:
    for term in range(TERMS):
        weights[term] += step * error * terms[term]


@jitable
def _choose(trainee: Trainee, weights: Any, episode: Episode, game: GameState, legal: int) -> int:
    position = position_of(game.seen)
    index = trainee.step_count
    row = episode.rows[index] = linear_row(position) % episode.row_count
    write_terms(episode.terms[index], position.drawable)
    for action in range(legal):
        episode.values[0, index, action] = weighted(weights[row, action], episode.terms[index])
    return choose_action(trainee, episode.values, index, legal)


@jitable
def _learn(trainee: Trainee, weights: Any, visits: Any, episode: Episode, reward: float) -> None:
    for index in range(trainee.step_count):
        row = episode.rows[index]
        action = trainee.steps[index].action
        terms = episode.terms[index]
        visits[row, action] += 1
        step = step_size(trainee.alpha, trainee.alpha_decay, visits[row, action], terms)
        old = episode.values[0, index, action]
        target = target_of(trainee, episode.values, 0, index, reward)
        update(weights[row, action], terms, target - old, step)
        if is_traced(trainee):
            traced = note_update(trainee, episode.values, 0, index, reward)
            traced.step.state = row
            traced.next_step.state = episode.rows[index + 1]
            traced.alpha = step * weighted(terms, terms)
            traced.target = target
            traced.new = weighted(weights[row, action], terms)
            traced.step_size = step
            for term in range(TERMS):
                traced.terms[term] = terms[term]
    end_episode(trainee)


@kernel
def _train(
    trainee: Trainee,
    model: tuple[Any, Any, Episode],
    loop: TrainingLoop,
    games: list[GameState],
    houses: list[House],
    seats: PackedLineup,
    search: Search | None,
) -> bool:
    weights, visits, episode = model
    game = games[0]
    while trainee.episodes < loop.goal:
        deal_if_due(game, houses, loop, trainee.episodes)
        while play_seats(game, seats, search):
            if not is_chairs_turn(game):
                return True
            act(game, _choose(trainee, weights, episode, game, legal_now(game, loop)))
        _learn(trainee, weights, visits, episode, final_reward(game))
    return False


class LinearTrainer(StepTrainer):
    learner: Linear

    def __init__(self, linear: Linear, lineup: Sequence[Policy], episodes: int, trace: int) -> None:
        super().__init__(linear, lineup, episodes, trace)
        self._weights = np.zeros((LINEAR_ROWS, len(ACTIONS), TERMS))
        self._visits = np.zeros((LINEAR_ROWS, len(ACTIONS)), np.int64)
        self._episode = allocate(Episode)
        self._episode.row_count = linear.row_count
        spread_rows(linear.rows, self._weights, self._visits)

    def _train(self) -> bool:
        model = self._weights, self._visits, self._episode
        games = self.games
        setting = games.states, games.houses, games.seats, search_for(games.lineup)
        return _train(self._trainee, model, self._loop, *setting)

    def store(self) -> None:
        self.learner.take_rows(VisitedRows(self._weights, self._visits, WEIGHT_DECIMALS))
