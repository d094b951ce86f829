"""`onesuit.tune`: a search over α, γ and the ε decay with Optuna. Processes can share a study."""

import contextlib
import os
import platform
import time
import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import compress
from typing import TYPE_CHECKING, Any

import optuna
import psutil
from optuna.exceptions import StorageInternalError
from optuna.trial import FrozenTrial, TrialState
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from onesuit.agents.loading import FeaturesSource, Sources
from onesuit.blackjack.rules import Rules
from onesuit.document import Document, Results, Section
from onesuit.errors import OnesuitError, require_range, warn
from onesuit.experiments.training import Inputs, inputs_from
from onesuit.explain.wording import with_interval
from onesuit.files.settings import as_pairs
from onesuit.learning.algorithms import algorithm_named
from onesuit.learning.hyperparameters import MAX_EPISODES, Hyperparameters, settings_among
from onesuit.learning.own_code import OwnCode
from onesuit.learning.update_rules.base import OwnRule
from onesuit.progress import note, run_with_progress
from onesuit.simulation.batches import Series
from onesuit.simulation.chance import Purpose
from onesuit.simulation.contests import Comparison

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EPISODES = 2_000_000
_PYTHON_EPISODES = 100_000
_PYTHON_GAMES = 2000
_MOST_TRIALS = 1_000_000
_TRIES = 5
_TIME_TO_SIGN = timedelta(seconds=10)  # For a new trial to say which process runs it.
_SHORT = {"alpha": "α", "alpha_decay": "α decay", "gamma": "γ", "epsilon_decay": "ε decay"}


@dataclass(frozen=True)
class Trial:
    """One training run, and its points a round on games that it never saw."""

    number: int
    hyperparameters: dict[str, float]  # As keywords for `train`.
    ev_per_round: float
    ci95: float
    is_default: bool

    def __str__(self) -> str:
        values = ", ".join(f"{n.replace('_', '-')} {v:g}" for n, v in self.hyperparameters.items())
        return f"trial {self.number}: {with_interval(self.ev_per_round, self.ci95)} with {values}"


@dataclass(frozen=True, repr=False)
class Study(Results[Trial]):
    """Every finished `Trial` of a study, those of earlier runs too."""

    episodes: int
    interrupted: bool
    _hyper: Hyperparameters

    @property
    def best(self) -> Trial:
        """The trial that scored most. That flatters it, so evaluate it afresh after training."""
        if not self:
            raise OnesuitError("No trial has finished.")
        return max(self, key=lambda trial: trial.ev_per_round)

    def to_records(self) -> list[dict[str, Any]]:
        return [
            {"number": t.number, **t.hyperparameters, "ev_per_round": t.ev_per_round}
            | {"ci95": t.ci95, "is_default": t.is_default}
            for t in self
        ]

    def document(self) -> Document:
        if not self:
            return Document("Stopped before any trial had finished.")
        best = self.best
        rows = []
        for trial in self:
            settings = (f"{value:g}" for value in trial.hyperparameters.values())
            points = with_interval(trial.ev_per_round, trial.ci95)
            remarks = compress(("defaults", "best"), (trial.is_default, trial is best))
            rows.append([str(trial.number), *settings, points, ", ".join(remarks)])
        names = map(_SHORT.__getitem__, best.hyperparameters)
        lead = (
            f"The best of {len(self)} trials scored "
            f"{with_interval(best.ev_per_round, best.ci95)} a round. Being the best flatters it, "
            "so evaluate it afresh after training."
        )
        if self.interrupted:
            lead = f"Stopped early. {lead}"
        return Document(lead, [Section("", table=[["trial", *names, "points a round", ""], *rows])])

    def plot(self) -> "Figure":
        """Each hyperparameter against the score."""
        from onesuit.explain.plots import trial_scores

        values = {n: [t.hyperparameters[n] for t in self] for n in self.best.hyperparameters}
        return trial_scores(values, [trial.ev_per_round for trial in self])


def tune(
    rules: Rules | None = None,
    *,
    algorithm: str | OwnRule | None = None,
    features: FeaturesSource | None = None,
    count: str | Sequence[int] | None = None,
    seat: int | str | None = None,
    opponents: Sources | None = None,
    trials: int = 30,
    episodes: int | None = None,
    games: int | None = None,
    rounds: int | None = None,
    seed: int = 0,
    double: bool | None = None,
    storage: str | None = None,
    study: str | None = None,
    progress: bool = False,
    interruptible: bool = False,
    any_table: bool | None = None,
) -> Study:
    """Search over α, its decay, γ and the ε decay. The first trial is the defaults.

    Args:
        trials: How many this call adds.
        episodes: Each trial's training.
        games: How many each trial is judged on.
        storage: Optuna's database URL, to resume or share a study. By default none is kept.
        study: Its name there. By default the other arguments decide it.

    The rest are as for `train`.
    """
    settings = settings_among(locals())
    require_range("trials", trials, 1, _MOST_TRIALS)
    inputs = inputs_from(rules, None, **settings)
    hyper = inputs.hyperparameters
    learner = inputs.untrained(hyper)
    if learner.TUNED.keys() & learner.UNUSED:
        raise OnesuitError(f"{learner.title} has its own settings, so there are none to tune.")
    usual_episodes = _PYTHON_EPISODES if learner.code else _EPISODES
    each = usual_episodes if episodes is None else episodes
    if games is None:
        games = _PYTHON_GAMES if learner.code else learner.TUNING_GAMES
    tuning = Tuning(inputs, each, games, storage and str(storage), study)

    def steps() -> Generator[int, None, None]:
        for _ in range(trials):
            trial = yield from tuning.run_trial()
            if progress:
                note(str(trial))

    finished = run_with_progress("Tuning", trials * each, steps(), progress, interruptible)
    return Study(tuning.finished, each, not finished, hyper)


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
    def finished(self) -> tuple[Trial, ...]:
        with _storing():
            return tuple(map(self._result, self._study.get_trials(False, [TrialState.COMPLETE])))

    def run_trial(self) -> Generator[int, None, Trial]:
        """Train and judge one trial, yielding episodes. One that is cut short has failed."""
        with _storing():
            trial = self._study.ask()
            try:
                trial.set_user_attr("process", [platform.node(), os.getpid()])
                learner = self._inputs.untrained(replace(self._hyper, **self._suggest(trial)))
                training = self._inputs.training(learner, self._episodes)
                yield from training.run(measure=False)
                policy = learner.policy(self._hyper.rules)
                others = self._inputs.opponents.policy
                games = Comparison(self._series, [lambda _: policy], self._hyper.chair, others)
                yield from (0 for _ in games.run())
                trial.set_user_attr("ci95", games.records[0].points.ci95)
            except BaseException:
                self._study.tell(trial, state=TrialState.FAIL)
                raise
            return self._result(self._study.tell(trial, games.records[0].points.value))

    def _suggest(self, trial: optuna.Trial) -> dict[str, Any]:
        # Seeded by the trial, so that a resumed or shared study does not repeat itself.
        seed = (self._hyper.seed + trial.number) % 2**32
        self._study.sampler = optuna.samplers.TPESampler(seed=seed)
        for name, (low, high) in self._ranges.items():
            trial.suggest_float(name, low, high, log=name == "alpha")
        return self._settings_of(trial)

    def _settings_of(self, trial: FrozenTrial | optuna.Trial) -> dict[str, float]:
        """To three digits, which make a command that can be read."""
        return {name: float(f"{trial.params[name]:.3g}") for name in self._ranges}

    def _result(self, trial: FrozenTrial) -> Trial:
        settings = self._settings_of(trial)
        ci95 = trial.user_attrs["ci95"]
        return Trial(trial.number, settings, trial.values[0], ci95, settings == self.defaults)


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
