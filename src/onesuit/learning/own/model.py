"""A learner that is the user's own file, as `onesuit textbook --copy` begins one.

The file has a class with `train(env, episodes)` and `best_action(state)`. What its object holds
after training is saved, and is put into a new object of that class in order to play.
"""

import contextlib
import inspect
import operator
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path, PureWindowsPath
from typing import Any

from onesuit.blackjack.features import COLUMNS, write_columns
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, HIT
from onesuit.errors import AgentError, OnesuitError, describe_raised
from onesuit.files.sheets import as_csv
from onesuit.files.storage import write_whole
from onesuit.learning.hyperparameters import Hyperparameters, is_own
from onesuit.learning.learner import (
    OWN_CODE_EPISODES,
    OWN_ROW,
    Learner,
    Reading,
    require_use_for_count,
)
from onesuit.learning.own import memory
from onesuit.learning.storage.sheet import LearnerSheet, lost_rows
from onesuit.learning.update_rules.base import greedy
from onesuit.simulation.policies import without_doubling


@dataclass
class OwnLearner(Learner):
    FORMAT = "own learner"
    VERSION = 1
    PLAYS_BY = "algorithm"
    UNUSED = ("alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay")

    attributes: memory.Memory = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)  # The file's, as it last trained.
    _player: Any = field(default=None, repr=False, compare=False)

    def check(self, hyper: Hyperparameters) -> None:
        require_use_for_count(hyper)

    @property
    def title(self) -> str:
        return PureWindowsPath(self.hyperparameters.algorithm).name  # It knows both slashes.

    @property
    def file_stem(self) -> str:
        return self.title[: -len(".py")]

    @property
    def usual_episodes(self) -> int:
        return OWN_CODE_EPISODES

    def take_attributes(self, attributes: memory.Memory) -> None:
        self.attributes = attributes
        self._player = None

    def new_object(self) -> Any:
        """One of the user's class, that knows what has been learned so far."""
        made_by = learner_class(self.code["algorithm"], self.title)
        with self.running():
            takes_seed = "seed" in inspect.signature(made_by).parameters
            made = made_by(seed=self.hyperparameters.seed) if takes_seed else made_by()
            for name, kept in self.attributes.items():
                vars(made)[name] = memory.revived(kept, vars(made).get(name))
        return made

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Whatever the user's code raises becomes a message that names its line."""
        try:
            yield
        except OnesuitError:
            raise
        except (Exception, SystemExit) as error:
            raise AgentError(f"{self.title} raised {describe_raised(error)}.") from error

    def state(self, seen: Observation) -> Hashable:
        """As the environments show it, unless the file's FEATURES is a function."""
        hyper = self.hyperparameters
        if is_own(hyper.features):
            features = self.code["algorithm"].FEATURES
            state: Hashable = features(seen if hyper.double else without_doubling(seen))
            return state
        position = seen.position if hyper.double else seen.position._replace(first_action=False)
        row = [0] * len(COLUMNS[hyper.feature_set])
        write_columns(row, hyper.feature_set, position, hyper.tags)
        return tuple(map(int, row))

    def read(self, seen: Observation) -> Reading:
        """The choice is `best_action`'s. It has values only if the class has `values(state)`."""
        legal = self.legal(seen)
        with self.running():
            state = self.state(seen)
            action = self.checked(self._playing().best_action(state))
            values_in = getattr(self._playing(), "values", None)
            values = list(map(float, values_in(state)))[:legal] if callable(values_in) else []
        if len(values) < legal:
            values = []
        if action >= legal:  # A double that is not allowed.
            action = greedy(values) if values and seen.position.first_action else HIT
        return Reading(OWN_ROW, values, [], action)

    def checked(self, action: Any) -> int:
        if action in ACTIONS:
            return ACTIONS.index(action)
        with contextlib.suppress(TypeError):
            if 0 <= operator.index(action) < len(ACTIONS):
                return operator.index(action)
        raise AgentError(
            f"{self.title} chose {action!r:.60}. An action is 0 stand, 1 hit or 2 double."
        )

    def save(self, path: Path) -> None:
        rows = list(memory.memory_rows(self.attributes))
        title = [f"onesuit {self.FORMAT}", f"version={self.VERSION}", f"rows={len(rows)}"]
        constants = [
            [f"constant-{number}={name}={text}"]
            for number, (name, text) in enumerate(self.constants.items(), 1)
        ]
        write_whole(path, as_csv([title, *self.header_rows(), *constants, memory.COLUMNS, *rows]))

    def load(self, path: Path, content: LearnerSheet) -> None:
        self.attributes, rows = memory.read_memory(path, content)
        self.damage = lost_rows(path, content, "rows", rows)
        for key in takewhile(content.settings.__contains__, map("constant-{}".format, count(1))):
            name, _, text = content.settings[key].partition("=")
            self.constants[name] = text

    def take_code(self, role: str, code: Any) -> None:
        super().take_code(role, code)
        self._player = None

    def _playing(self) -> Any:
        if self._player is None:
            self._player = self.new_object()
        return self._player


def learner_class(module: Any, name: str) -> Any:
    """The file's last class that can train and play, as a subclass comes after its base."""
    classes = [
        thing
        for thing in vars(module).values()
        if inspect.isclass(thing) and hasattr(thing, "train") and hasattr(thing, "best_action")
    ]
    if not classes:
        raise AgentError(
            f"{name} has no class with the methods train(env, episodes) and best_action(state). "
            "`onesuit textbook linear --copy FILE.py` writes one. For a function that is only an "
            f"update rule, give {name}:NAME."
        )
    return classes[-1]
