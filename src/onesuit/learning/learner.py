"""What every kind of learner can do."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import legal_actions
from onesuit.blackjack.rules import Rules
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs
from onesuit.files.sheets import as_csv
from onesuit.files.storage import write_whole
from onesuit.learning.hyperparameters import Hyperparameters, same_method
from onesuit.learning.own_code import OwnCode
from onesuit.learning.storage.header import Header
from onesuit.learning.update_rules.base import UpdateRule, greedy
from onesuit.simulation.policies import OUTSIDE, Policy

# Where a value comes from.
OWN_ROW, SAME_CELL, SAME_HAND, NEAREST_HAND, NOWHERE = range(5)

OWN_CODE_EPISODES = 300_000
SCHEDULE_RANGES = {"gamma": (0.5, 1.0), "epsilon_decay": (0.05, 1.0)}


class Reading(NamedTuple):
    """What a learner holds for one position. Illegal actions are left out."""

    source: int
    values: list[float]
    visits: list[int]
    choice: int | None = None  # Where the user's own code makes it, whatever the values.

    @property
    def action(self) -> int:
        return greedy(self.values) if self.choice is None else self.choice


class Trainer(ABC):
    """It works on numbers of its own, and hands a copy to its learner when asked to `store`."""

    chunk: int  # Episodes between chances to interrupt.

    @property
    def epsilon(self) -> float | None:
        """None where the user's own code decides how to explore."""
        return None

    @property
    def trace(self) -> list[Any]:
        """The updates that it was asked to note."""
        return []

    @abstractmethod
    def train(self, episodes: int) -> None: ...

    @abstractmethod
    def store(self) -> None:
        """Hand what was learned so far to the learner. It changes nothing in the training."""

    def check_file(self, decisions: Sequence[Observation]) -> None:  # noqa: B027
        """Where the user's code plays, raise unless the learner's file decides these as it does."""

    def close(self) -> None:  # noqa: B027
        """It will train no more."""


@dataclass
class Learner(Header, ABC):
    """What was learned, how it plays, and its file. A new one knows nothing."""

    FORMAT: ClassVar[str]  # What its file calls itself.
    VERSION: ClassVar[int]  # Of that format.
    SUFFIX: ClassVar[str] = ".csv"
    # The range of each hyperparameter that `tune` searches, and the games that judge a trial.
    TUNED: ClassVar[Mapping[str, tuple[float, float]]] = {
        "alpha": (0.01, 1.0),
        "alpha_decay": (0.0, 1.0),
        **SCHEDULE_RANGES,
    }
    TUNING_GAMES: ClassVar[int] = 50_000
    PLAYS_BY: ClassVar[str | None] = None  # The role in `code` that it cannot play without.

    rule: UpdateRule | None  # None for the user's own.

    def __post_init__(self) -> None:
        self.check(self.hyperparameters)

    def check(self, hyper: Hyperparameters) -> None:
        """Refuse settings that do not suit it."""
        if hyper.count != "hi-lo" and not hyper.counts:
            raise OnesuitError(
                f"The features {hyper.features} have no count. Use hi-lo or true-count with it."
            )

    @property
    def title(self) -> str:
        return self.hyperparameters.algorithm

    @property
    def file_stem(self) -> str:
        return self.title

    @property
    def experience(self) -> str:
        """How much it has learned from, in words that follow its name."""
        return f"after {self.episodes:,} episodes"

    def take_code(self, role: str, code: OwnCode) -> None:
        self.code = self.code | {role: code}

    def twin(self) -> Self:
        """A copy that can train on, while this one stays as it is."""
        twin = copy.copy(self)  # Its numbers are only ever replaced, and never changed.
        twin.curve = list(self.curve)
        twin.earlier = list(self.earlier)
        return twin

    # Training.

    @property
    def usual_episodes(self) -> int:
        return OWN_CODE_EPISODES

    def go_on_with(self, hyper: Hyperparameters) -> None:
        """Change the settings for the episodes to come, and note what they were."""
        old = self.hyperparameters
        kept = ("algorithm", "features", "count")
        if not all(same_method(getattr(old, name), getattr(hyper, name)) for name in kept):
            raise OnesuitError("A resumed learner keeps its algorithm, its features and its count.")
        self.check(hyper)
        if hyper != old and self.episodes:
            was = [pair for pair in as_pairs(old) if pair not in as_pairs(hyper)]
            was = was or [pair for pair in as_pairs(old) if pair.startswith("opponents")]
            self.earlier.append(f"up to episode {self.episodes}: {' '.join(was)}")
        self.hyperparameters = hyper

    # Playing.

    @abstractmethod
    def read(self, seen: Observation) -> Reading:
        """Its values here, and where they come from."""

    def act(self, seen: Observation) -> int:
        return self.read(seen).action

    def on_average(self, seen: Observation) -> int:
        """Its action for this hand and up-card, whatever is unseen. `seen` has a fresh deck."""
        return self.act(seen)

    def why_borrowed(self, seen: Observation) -> str:
        return "It never met this state"

    def policy(self, rules: Rules) -> Policy:
        """Its greedy play, for the simulator."""
        return Policy(OUTSIDE, act=self.act)

    def legal(self, seen: Observation) -> int:
        """How many actions it chooses between."""
        return legal_actions(seen.can_double and self.hyperparameters.double)

    # Its file.

    def save(self, path: Path) -> None:
        write_whole(path, as_csv(self.sheet_rows()))

    def sheet_rows(self) -> Iterable[Sequence[object]]:
        """The rows of its CSV. Each kind that has one adds its title and its numbers to these."""
        return self.header_rows()

    @abstractmethod
    def load(self, path: Path, content: Any) -> None:
        """Take its numbers from what `algorithms.py` found in the file."""


def require_composition(hyper: Hyperparameters) -> None:
    if hyper.features != "composition":
        raise OnesuitError(
            f"{hyper.algorithm} reads the unseen cards: its features are always composition."
        )
