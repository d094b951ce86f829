"""`onesuit.tune`, and its results."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from optuna.trial import FrozenTrial

from onesuit.agents.loading import FeaturesSource, Sources
from onesuit.blackjack.rules import Rules
from onesuit.document import Document, Results, Section
from onesuit.errors import OnesuitError, require_range
from onesuit.experiments.training import inputs_from
from onesuit.experiments.tuning import Tuning
from onesuit.explain.wording import with_interval
from onesuit.learning.hyperparameters import Hyperparameters, settings_among
from onesuit.learning.update_rules.base import OwnRule
from onesuit.progress import note, run_with_progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EPISODES = 2_000_000
_PYTHON_EPISODES = 100_000
_PYTHON_GAMES = 2000
_MOST_TRIALS = 1_000_000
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
        rows = [
            [str(trial.number), *(f"{value:g}" for value in trial.hyperparameters.values())]
            + [with_interval(trial.ev_per_round, trial.ci95)]
            + [_remarks(trial, best)]
            for trial in self
        ]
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


def _remarks(trial: Trial, best: Trial) -> str:
    remarks = ["defaults"] if trial.is_default else []
    if trial is best:
        remarks.append("best")
    return ", ".join(remarks)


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

    def result(trial: FrozenTrial) -> Trial:
        values = {name: getattr(tuning.hyperparameters_of(trial), name) for name in tuning.defaults}
        points = trial.values[0]
        ci95 = trial.user_attrs["ci95"]
        return Trial(trial.number, values, points, ci95, values == tuning.defaults)

    def steps() -> Generator[int, None, None]:
        for _ in range(trials):
            trial = yield from tuning.run_trial()
            if progress:
                note(str(result(trial)))

    finished = run_with_progress("Tuning", trials * each, steps(), progress, interruptible)
    return Study(tuple(map(result, tuning.finished)), each, not finished, hyper)
