"""A training run that someone watches: a little at a time, or one hand at a time."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from onesuit.agents.grids import fresh_chart
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_learned
from onesuit.agents.names import refuse_unasked_code
from onesuit.blackjack.charts import HANDS, UP_CARDS, cell, mark
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.features import cell_count
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.rules import Rules, house_of
from onesuit.errors import OnesuitError, require_range
from onesuit.experiments.evaluation import evaluate
from onesuit.experiments.training import Inputs, inputs_from
from onesuit.explain.results import BASELINES
from onesuit.explain.wording import count_title
from onesuit.files.settings import as_pairs
from onesuit.learning.algorithms import usual_hyperparameters
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.tabular.model import QTable
from onesuit.learning.training.step_trainer import StepTrainer
from onesuit.simulation import contests
from onesuit.simulation.batches import Series
from onesuit.simulation.result import Result
from onesuit.transcript.wording import plural
from onesuit.web.learn.scenes import scenes_of
from onesuit.web.learn.view import USUAL_GOAL, ExploringPoint, GridRow, Run, Scene

MAX_EPISODES = 100_000_000

_GROWTH = 0.12  # Each stretch is this share of the episodes so far, as learning slows down.
_SHORTEST = 5
_LONGEST = 500_000
_EXPLORING_GAMES = 1000
_STATES = {"total": "no count", "true-count": "true count", "composition": "each card"}


class Lesson:
    """A learner, its training up to `goal` episodes, and what the screen shows of both."""

    def __init__(
        self, inputs: Inputs, learned: Learner, goal: int, exploring: list[ExploringPoint]
    ) -> None:
        require_range("The rounds to train on", goal, 1, MAX_EPISODES)
        if not isinstance(learned, QTable | Linear) or learned.rule is None:
            raise OnesuitError("Only a built-in table or linear weights can be watched.")
        self.learned = learned
        self.goal = goal
        self.hand: list[Scene] = []
        self.grid: list[GridRow] = []
        self._exploring = list(exploring)
        self._opponents = inputs.opponents
        self._training = inputs.training(learned, max(0, goal - learned.episodes))
        assert isinstance(self._training.trainer, StepTrainer)
        self._trainer = self._training.trainer
        self._trainer.train(0)  # Compile now, and not in the first stretch.
        self._measure()

    @classmethod
    def resume(cls, path: Path, goal: int, exploring: list[ExploringPoint]) -> "Lesson":
        """Open a saved run. ε goes on falling from where it was."""
        learned = load_learned(path)
        refuse_unasked_code(path, learned.hyperparameters, opponents=None)
        return cls(inputs_from(None, learned), learned, goal, exploring)

    @property
    def title(self) -> str:
        return _title_of(self.learned.hyperparameters, self.goal)

    @property
    def epsilon(self) -> float:
        return self._trainer.epsilon

    @property
    def is_finished(self) -> bool:
        return self.learned.episodes >= self.goal

    def run(self, title: str) -> Run:
        hyper = self.learned.hyperparameters
        curve = self.learned.curve
        return Run(
            title=title,
            settings=f"{self.learned.title}; {_settings_of(hyper)}; {_table_of(hyper)}",
            table=_table_of(hyper),
            episodes=[point.episodes for point in curve],
            points=[point.ev_per_round for point in curve],
            wins=[point.win_rate for point in curve],
            ci95=curve[-1].ci95,
            exploring=list(self._exploring),
        )

    @cached_property
    def baselines(self) -> list[Result]:
        hyper = self.learned.hyperparameters
        return [
            evaluate(name, hyper.rules, seat=hyper.seat, double=hyper.double, threads=1)[0]
            for name in BASELINES
        ]

    def train_on(self) -> None:
        done = self.learned.episodes
        stretch = min(max(_SHORTEST, round(_GROWTH * done)), _LONGEST, self.goal - done)
        self.hand = []
        self._trainer.train(max(0, stretch))
        self._measure()

    def play_one_hand(self) -> None:
        """Train on one round, and keep its decisions, its end and its updates in `hand`."""
        before = self.grid
        updates = self._trainer.trace_one_episode()
        self.grid = self._grid_now()
        hands = self._trainer.games.onlooker.hands()
        mine = hands[self._trainer.games.states[0].chair - 1]
        self.hand = scenes_of(self.learned, updates, mine, hands[DEALER], before, self.grid)

    def _measure(self) -> None:
        """Bring the curves and the grid up to date."""
        if self._training.measure():
            hyper = self.learned.hyperparameters
            policy = replace(self.learned.policy(hyper.rules), epsilon=self.epsilon)
            series = Series(hyper.rules, _EXPLORING_GAMES, hyper.seed, hyper.rounds, threads=1)
            [record] = contests.evaluate(
                series, [lambda _: policy], hyper.chair, self._opponents.policy
            )
            wins = round(record.result().wins, 4)
            self._exploring.append(ExploringPoint(self.learned.episodes, wins))
        self.grid = self._grid_now()

    def _grid_now(self) -> list[GridRow]:
        """What it does on average in each cell, whatever the count."""
        hyper = self.learned.hyperparameters
        chart = fresh_chart(hyper.rules, LearnedAgent("", self.learned).on_average)
        cells = cell_count(hyper.feature_set)
        met = {state % cells for state in self.learned.rows}
        return [
            GridRow(
                hand_name(hand),
                [mark(chart, hand, up) for up in UP_CARDS],
                [cell(hand, True, up) in met or cell(hand, False, up) in met for up in UP_CARDS],
            )
            for hand in HANDS
        ]


def _title_of(hyper: Hyperparameters, goal: int) -> str:
    """Its method, and what differs from the usual choices: "sarsa, α 0.1, 52 cards"."""
    usual = usual_hyperparameters(hyper.algorithm)
    parts = [hyper.algorithm]
    if hyper.features != usual.features:
        parts.append(_STATES.get(hyper.features, hyper.features))
    if hyper.count != usual.count:
        parts.append(count_title(hyper.count))
    if (hyper.alpha, hyper.alpha_decay) != (usual.alpha, usual.alpha_decay):
        parts.append(f"α {hyper.alpha:g}")
    if hyper.gamma != usual.gamma:
        parts.append(f"γ {hyper.gamma:g}")
    if hyper.epsilon != usual.epsilon:
        parts.append(f"ε {hyper.epsilon:g}")
    if hyper.epsilon_decay != usual.epsilon_decay:
        parts.append(f"ε decay {hyper.epsilon_decay:g}")
    parts += [part for part in _table_parts(hyper) if part not in _table_parts(usual)]
    if goal != USUAL_GOAL:
        parts.append(plural(goal, "round"))
    return ", ".join(parts)


def _settings_of(hyper: Hyperparameters) -> str:
    alpha = f"α {hyper.alpha:g}"
    if hyper.alpha_decay > 0:
        alpha += " falling"
    epsilon = f"ε {hyper.epsilon:g}"
    if hyper.epsilon_min < hyper.epsilon:
        epsilon += f" to {hyper.epsilon_min:g} over {100 * hyper.epsilon_decay:g}% of the run"
    return f"{alpha}, γ {hyper.gamma:g}, {epsilon}"


def _table_of(hyper: Hyperparameters) -> str:
    return ", ".join(_table_parts(hyper))


def _table_parts(hyper: Hyperparameters) -> list[str]:
    rules = hyper.rules
    parts = [
        f"{house_of(rules).deck_size} cards",
        plural(rules.seats, "seat"),
        f"seat {hyper.seat}" if hyper.chair else "any seat",
    ]
    if not hyper.double:
        parts.append("no doubling")
    usual_habits = as_pairs(Rules(seats=rules.seats, suits=rules.suits))
    return parts + [pair.replace("=", " ") for pair in as_pairs(rules) if pair not in usual_habits]
