"""A search over α, γ and the ε decay with Optuna. Several processes can share one study."""

import time
import zlib
from dataclasses import replace
from typing import Any

import optuna
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from onesuit.errors import OnesuitError, require_range
from onesuit.files.settings import as_pairs
from onesuit.learning.recipe import MAX_EPISODES, Recipe
from onesuit.learning.training import Training, untrained
from onesuit.simulation.batches import Plan
from onesuit.simulation.chance import Purpose
from onesuit.simulation.contests import Entrant, evaluate

_TRIES = 5
_TUNED = ("alpha", "alpha_decay", "gamma", "epsilon_decay")


class Tuning:
    def __init__(
        self,
        recipe: Recipe,
        opponent: Entrant,
        episodes: int,
        games: int,
        storage: str,
        name: str | None,
    ) -> None:
        require_range("episodes", episodes, 1, MAX_EPISODES)
        self._recipe, self._opponent, self._episodes = recipe, opponent, episodes
        self._plan = Plan(recipe.rules, games, recipe.seed, recipe.rounds, purpose=Purpose.TUNING)
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        task = [*as_pairs(recipe, as_released=True), f"episodes={episodes}", f"games={games}"]
        name = name or f"{recipe.algorithm}-{zlib.crc32(' '.join(task).encode()):08x}"
        self.study = _open_study(storage, name)
        earlier = self.study.user_attrs.get("task", task)
        if earlier != task:
            was = " ".join(pair for pair in earlier if pair not in task)
            raise OnesuitError(f"The study {name} was made with {was}. Name another with --study.")
        self.study.set_user_attr("task", task)
        if not self.study.get_trials(deepcopy=False):  # The first to beat is the usual recipe.
            self.study.enqueue_trial({name: getattr(recipe, name) for name in _TUNED})

    @property
    def finished(self) -> int:
        return len(self.study.get_trials(False, [optuna.trial.TrialState.COMPLETE]))

    @property
    def best(self) -> Recipe:
        return self._with(self.study.best_params)

    def run_trial(self) -> None:
        trial = self.study.ask()
        # Seeded by the trial, so that a resumed or shared study does not repeat itself.
        seed = (self._recipe.seed + trial.number) % 2**32
        self.study.sampler = optuna.samplers.TPESampler(seed=seed)
        recipe = self._suggest(trial)
        training = Training(untrained(recipe), self._opponent, self._episodes)
        for _ in training.run(measure=False):
            pass
        player = training.trainer.player()
        points = evaluate(self._plan, [lambda _: player], recipe.seat, self._opponent)[0].points
        trial.set_user_attr("ci95", points.ci95)
        self.study.tell(trial, points.value)

    def _suggest(self, trial: optuna.Trial) -> Recipe:
        if self._recipe.algorithm == "dqn":
            trial.suggest_float("alpha", 1e-4, 1e-2, log=True)
        else:
            trial.suggest_float("alpha", 0.01, 1.0, log=True)
            trial.suggest_float("alpha_decay", 0.0, 1.0)
        trial.suggest_float("gamma", 0.5, 1.0)
        trial.suggest_float("epsilon_decay", 0.05, 1.0)
        return self._with(trial.params)

    def _with(self, settings: dict[str, Any]) -> Recipe:
        """Three digits are plenty, and make a command that can be read."""
        short: dict[str, Any] = {name: float(f"{value:.3g}") for name, value in settings.items()}
        return replace(self._recipe, **short)


def _open_study(storage: str, name: str) -> optuna.Study:
    for attempt in range(_TRIES):
        try:
            return optuna.create_study(
                storage=storage, study_name=name, direction="maximize", load_if_exists=True
            )
        except (ArgumentError, ImportError) as error:
            cause: Exception = error
            break
        except (SQLAlchemyError, RuntimeError, AssertionError) as error:
            cause = error  # Two processes may be creating the tables at once.
            time.sleep(0.2 * attempt)
    raise OnesuitError(f"Cannot open the study's storage: {str(cause).splitlines()[0]}")
