"""A search over α, γ and the ε decay with Optuna. Several processes can share one study."""

import contextlib
import os
import platform
import time
import zlib
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import optuna
import psutil
from optuna.exceptions import StorageInternalError
from optuna.trial import FrozenTrial, TrialState
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from onesuit.errors import OnesuitError, require_range, warn
from onesuit.experiments.training import Inputs
from onesuit.files.settings import as_pairs
from onesuit.learning.algorithms import algorithm_named
from onesuit.learning.hyperparameters import MAX_EPISODES, Hyperparameters
from onesuit.learning.own_code import OwnCode
from onesuit.simulation.batches import Series
from onesuit.simulation.chance import Purpose
from onesuit.simulation.contests import Comparison

_TRIES = 5
_TIME_TO_SIGN = timedelta(seconds=10)  # For a new trial to say which process runs it.


class Tuning:
    """A study, and its trials. Each trains afresh, and is judged on games that it never saw."""

    def __init__(
        self, inputs: Inputs, episodes: int, games: int, storage: str | None, name: str | None
    ) -> None:
        require_range("episodes", episodes, 1, MAX_EPISODES)
        self._hyper = hyper = inputs.hyperparameters
        self._inputs = inputs
        self._episodes = episodes
        self._series = Series(hyper.rules, games, hyper.seed, hyper.rounds, purpose=Purpose.TUNING)
        self._ranges = algorithm_named(hyper.algorithm).kind.TUNED
        self.defaults = {name: getattr(hyper, name) for name in self._ranges}
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        task = [*as_pairs(hyper, as_released=True), f"episodes={episodes}", f"games={games}"]
        usual_name = f"{hyper.algorithm}-{zlib.crc32(' '.join(task).encode()):08x}"
        self._study = study = _study_for(
            inputs.code, storage, name or usual_name, may_rename=not name
        )
        with _storing():
            earlier = study.user_attrs.get("task", task)
            if earlier != task:
                was = " ".join(pair for pair in earlier if pair not in task) or "other settings"
                raise OnesuitError(
                    f"The study {study.study_name} was made with {was}. "
                    "Give that again to resume it, or name another with --study."
                )
            study.set_user_attr("task", task)
            for trial in filter(_is_abandoned, study.get_trials(False, [TrialState.RUNNING])):
                study.tell(trial.number, state=TrialState.FAIL, skip_if_finished=True)
            live = [TrialState.COMPLETE, TrialState.RUNNING]
            scored = any(trial.params == self.defaults for trial in study.get_trials(False, live))
            if not scored and not study.get_trials(False, [TrialState.WAITING]):
                study.enqueue_trial(self.defaults)  # They are the first to beat.

    @property
    def finished(self) -> list[FrozenTrial]:
        with _storing():
            return self._study.get_trials(False, [TrialState.COMPLETE])

    def hyperparameters_of(self, trial: FrozenTrial | optuna.Trial) -> Hyperparameters:
        """A trial's settings, to three digits, which make a command that can be read."""
        short: dict[str, Any] = {name: float(f"{n:.3g}") for name, n in trial.params.items()}
        return replace(self._hyper, **short)

    def run_trial(self) -> Generator[int, None, FrozenTrial]:
        """Train and judge one trial, yielding episodes. One that is cut short has failed."""
        with _storing():
            trial = self._study.ask()
            try:
                trial.set_user_attr("process", [platform.node(), os.getpid()])
                learner = self._inputs.untrained(self._suggest(trial))
                training = self._inputs.training(learner, self._episodes)
                yield from training.run(measure=False)
                policy = learner.policy(self._hyper.rules)
                games = Comparison(
                    self._series,
                    [lambda _: policy],
                    self._hyper.chair,
                    self._inputs.opponents.policy,
                )
                yield from (0 for _ in games.run())
                trial.set_user_attr("ci95", games.records[0].points.ci95)
            except BaseException:
                self._study.tell(trial, state=TrialState.FAIL)
                raise
            return self._study.tell(trial, games.records[0].points.value)

    def _suggest(self, trial: optuna.Trial) -> Hyperparameters:
        # Seeded by the trial, so that a resumed or shared study does not repeat itself.
        seed = (self._hyper.seed + trial.number) % 2**32
        self._study.sampler = optuna.samplers.TPESampler(seed=seed)
        for name, (low, high) in self._ranges.items():
            trial.suggest_float(name, low, high, log=name == "alpha")
        return self.hyperparameters_of(trial)


def _study_for(
    code: Mapping[str, OwnCode], storage: str | None, name: str, may_rename: bool
) -> optuna.Study:
    """Open the study, or another if the user's code has been edited since it began."""
    study = _open_study(storage, name)
    now = {role: each.fingerprint for role, each in code.items() if each.fingerprint}
    with _storing():
        before = study.user_attrs.get("code", {})
        edited = [code[role].label for role in now if before.get(role, now[role]) != now[role]]
        if not edited:
            study.set_user_attr("code", before | now)
            return study
    change = f"{edited[0]} has been edited since the study {name} began"
    if not may_rename:
        raise OnesuitError(f"{change}. Name another with --study.")
    name = "-".join([name, *now.values()])
    warn(f"{change}. These trials go into {name}.")
    return _study_for(code, storage, name, may_rename=False)


def _is_abandoned(trial: FrozenTrial) -> bool:
    """Whether the process that ran it is gone. Another machine's cannot be told from here."""
    if "process" not in trial.user_attrs:
        return datetime.now() - (trial.datetime_start or datetime.min) > _TIME_TO_SIGN
    machine, process = trial.user_attrs["process"]
    return machine == platform.node() and not psutil.pid_exists(process)


@contextlib.contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, StorageInternalError) as error:
        raise OnesuitError(f"Cannot use the study's storage: {_cause(error)}") from None


def _cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0]


def _open_study(storage: str | None, name: str) -> optuna.Study:
    for attempt in range(_TRIES):
        try:
            return optuna.create_study(
                storage=storage, study_name=name, direction="maximize", load_if_exists=True
            )
        except ArgumentError:
            raise OnesuitError(
                "The study's storage must be a database's URL, such as sqlite:///study.db."
            ) from None
        except ImportError as error:
            cause: Exception = error
            break
        except (SQLAlchemyError, StorageInternalError, RuntimeError, AssertionError) as error:
            cause = error  # Two processes may be creating the tables at once.
            time.sleep(0.2 * attempt)
    raise OnesuitError(f"Cannot open the study's storage: {_cause(cause)}")
