"""The learners that have a built-in name.

`linear` comes with the package for 13 cards and for 52. Any other trains on first use, and is
kept on disk.
"""

import contextlib
import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.names import LEARNERS
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.cards import CARDS_IN_A_SUIT
from onesuit.blackjack.cut import misses_cut, rounds_for_cut
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import CLASS_ROUNDS, MAX_ROUNDS, Rules
from onesuit.errors import FileError, warn
from onesuit.files.settings import as_pairs
from onesuit.files.storage import home, read_text
from onesuit.learning.algorithms import (
    MAX_BYTES,
    TABULAR,
    learner_in_text,
    untrained,
    usual_hyperparameters,
)
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters
from onesuit.learning.learner import Learner
from onesuit.libraries import require_libraries
from onesuit.progress import progress_bar
from onesuit.simulation.policies import Policy

# It is told the share of the training that is done. Whatever it raises abandons the training.
OnProgress = Callable[[float], None]

# Its README has the commands that made them.
SHIPPED = Path(__file__).parent.parent / "learning" / "shipped"


class BuiltInLearner(Agent):
    """A table is trained for each seat. One set of linear weights serves them all."""

    def __init__(
        self, name: str, rules: Rules, show_progress: bool, on_progress: OnProgress | None = None
    ) -> None:
        self.method, features = LEARNERS[name]
        self.name = name.removesuffix("/hi-lo")
        self._hyper = replace(usual_hyperparameters(self.method), features=features, rules=rules)
        if misses_cut(rules, CLASS_ROUNDS):  # It must meet the cards near the cut too.
            self._hyper = replace(self._hyper, rounds=min(rounds_for_cut(rules), MAX_ROUNDS))
        self._show_progress = show_progress
        self._on_progress = on_progress
        self._by_seat: dict[int | str, LearnedAgent] = {}

    def is_ready(self, seat: int) -> bool:
        """Whether it can play there without training. If so, it needs neither numpy nor numba."""
        if self._place(seat) in self._by_seat:
            return True
        hyper = self._settings_for(seat)
        if learner := _read_shipped(_shipped_path(hyper)) or _cached(hyper):
            self._by_seat[hyper.seat] = LearnedAgent(self.name, learner, hyper.rules)
        return learner is not None

    def in_seat(self, seat: int) -> LearnedAgent:
        if not self.is_ready(seat):
            learner = self._trained(self._settings_for(seat))
            self._by_seat[self._place(seat)] = LearnedAgent(self.name, learner)
        return self._by_seat[self._place(seat)]

    def choose(self, seen: Observation) -> AgentChoice:
        return self.in_seat(seen.seat).choose(seen)

    def on_average(self, seen: Observation) -> str:
        return self.in_seat(seen.seat).on_average(seen)

    def policy(self, seat: int) -> Policy:
        return self.in_seat(seat).policy(seat)

    def _place(self, seat: int) -> int | str:
        return seat if self.method in TABULAR else ANY_SEAT

    def _settings_for(self, seat: int) -> Hyperparameters:
        return replace(self._hyper, seat=self._place(seat))

    def _trained(self, hyper: Hyperparameters) -> Learner:
        if self._on_progress:
            self._on_progress(0.0)
        require_libraries(f"Training {self.name} for this table")
        from onesuit.learning.training.run import Training

        learner = untrained(hyper)
        episodes = learner.usual_episodes
        seat = f"seat {hyper.seat}" if hyper.chair else "any seat"
        bar = progress_bar(f"Training {self.name} for {seat}, once", episodes, self._show_progress)
        steps = Training(learner, Opponents().policy, episodes).run()
        with bar as advance, contextlib.closing(steps):
            for done in steps:
                advance(done)
                if self._on_progress:
                    self._on_progress(learner.episodes / episodes)
        try:
            learner.save(_path_of(hyper))
        except FileError as error:
            warn(f"{error} It will train again next time.")
        return learner


def must_train(name: str, rules: Rules, seat: int) -> bool:
    """Whether the agent of this name would train before it plays. It opens no learner's file."""
    if name.lower() not in LEARNERS:
        return False
    hyper = BuiltInLearner(name.lower(), rules, False)._settings_for(min(seat, rules.seats))
    return not (_shipped_path(hyper).is_file() or _path_of(hyper).is_file())


def _shipped_path(hyper: Hyperparameters) -> Path:
    return SHIPPED / f"{hyper.algorithm}-{CARDS_IN_A_SUIT * hyper.rules.suits}.csv"


@cache
def _read_shipped(path: Path) -> Learner | None:
    return learner_in_text(path, read_text(path, MAX_BYTES)) if path.is_file() else None


def _path_of(hyper: Hyperparameters) -> Path:
    digest = hashlib.sha256(" ".join(as_pairs(hyper, as_released=True)).encode()).hexdigest()
    kind = hyper.features if hyper.algorithm in TABULAR else hyper.algorithm
    return home() / "learners" / f"{kind}-seat-{hyper.seat}-{digest[:12]}.csv"


def _cached(hyper: Hyperparameters) -> Learner | None:
    """None if the file is missing, damaged or cut short, so that it is trained again."""
    with contextlib.suppress(FileError):
        text = read_text(path := _path_of(hyper), MAX_BYTES)
        learner = learner_in_text(path, text)
        if learner and text.endswith("\n") and learner.hyperparameters == hyper:
            return learner
    return None
