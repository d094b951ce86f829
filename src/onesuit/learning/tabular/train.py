"""Training a Q-table at a simulated table. An episode is one round, and its points the reward."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from onesuit.blackjack.features import state_count, state_of
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import House
from onesuit.compiling import kernel
from onesuit.errors import AgentError, describe_raised
from onesuit.learning.own.check import check_table
from onesuit.learning.tabular.model import DECIMALS, QTable, TableLearner
from onesuit.learning.tabular.own_features import OwnTable
from onesuit.learning.training.step_trainer import (
    StepTrainer,
    TrainingLoop,
    VisitedRows,
    deal_episode,
    deal_if_due,
    final_reward,
    legal_now,
    spread_rows,
)
from onesuit.learning.training.steps import Trainee, alpha_at, choose_action, end_episode, learn
from onesuit.learning.update_rules.base import OwnRule, Transition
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
        self.learner.take_rows(VisitedRows(by_state, self._visits, DECIMALS))


class _Step(NamedTuple):
    place: int
    legal: int
    action: int


@kernel
def _choose(trainee: Trainee, values: Any, state: int, legal: int) -> int:
    return choose_action(trainee, values, state, legal)


@kernel
def _learn(trainee: Trainee, values: Any, visits: Any, reward: float) -> None:
    learn(trainee, values, visits, reward)


class OwnFunctionsTrainer(StepTrainer):
    """Training with the user's own features or update rule, which run in Python."""

    chunk = 2000
    learner: TableLearner

    def __init__(self, table: TableLearner, lineup: Sequence[Policy], episodes: int) -> None:
        super().__init__(table, lineup, episodes)
        # Each state gets the next place in the arrays when it is first met.
        self._places = {state: place for place, state in enumerate(table.rows)}
        shape = len(table.rows) + 1, len(ACTIONS)
        self._values = np.zeros((table.tables, *shape))
        self._visits = np.zeros(shape, np.int64)
        rows = dict(enumerate(table.rows.values()))
        spread_rows(rows, self._values.transpose(1, 2, 0), self._visits)

    def _train(self) -> bool:
        games = self.games
        may_double = self.learner.hyperparameters.double
        for episode in range(self._trainee.episodes, self._loop.goal):
            deal_episode(games, self._loop.root, episode)
            steps = []
            while not games.latest.ended[0]:
                steps.append(self._take_turn(games.onlooker.observe(0, may_double)))
            reward = float(games.latest.rewards[0])
            if self.learner.rule:
                _learn(self._trainee, self._values, self._visits, reward)
            else:
                self._learn_by_own_rule(steps, reward)
        return False

    def store(self) -> None:
        rows = VisitedRows(self._values.transpose(1, 2, 0), self._visits, DECIMALS)
        states = list(self._places)
        self.learner.take_rows({states[place]: row for place, row in rows.items()})

    def check_file(self, decisions: Sequence[Observation]) -> None:
        if isinstance(self.learner, OwnTable):
            check_table(self.learner, decisions)

    def _take_turn(self, seen: Observation) -> _Step:
        place = self._places.setdefault(self.learner.state(seen), len(self._places))
        if place == len(self._visits):
            self._values = np.concatenate([self._values, np.zeros_like(self._values)], 1)
            self._visits = np.concatenate([self._visits, np.zeros_like(self._visits)])
        legal = len(seen.legal_actions)
        action = _choose(self._trainee, self._values, place, legal)
        self.games.step(action)
        return _Step(place, legal, action)

    def _learn_by_own_rule(self, steps: list[_Step], reward: float) -> None:
        hyper = self.learner.hyperparameters
        values = self._values[0]
        rule = self.learner.code["algorithm"].function
        for index, (place, _, action) in enumerate(steps):
            later = steps[index + 1 :]
            next_values = values[later[0].place, : later[0].legal].tolist() if later else []
            visit = int(self._visits[place, action]) + 1
            step = Transition(
                value=float(values[place, action]),
                reward=0.0 if later else reward,
                next_values=tuple(next_values),
                next_action=later[0].action if later else None,
                final_reward=reward,
                steps_after=len(later),
                visits=visit,
                alpha=alpha_at(visit, hyper.alpha, hyper.alpha_decay),
                gamma=hyper.gamma,
                epsilon=self.epsilon,
            )
            values[place, action] = _checked(rule, step, hyper.algorithm)
            self._visits[place, action] = visit
        end_episode(self._trainee)


def _checked(rule: OwnRule, step: Transition, name: str) -> float:
    try:
        value: object = rule(step)
    except (Exception, SystemExit) as error:
        raise AgentError(f"{name} raised {describe_raised(error)} on {step}.") from error
    if not (isinstance(value, Real) and math.isfinite(value)):
        raise AgentError(f"{name} must return the new value, but gave {value!r} for {step}.")
    return float(value)
