"""A learner that is the user's own file, as `onesuit textbook --copy` begins one.

The file has a class with `train(env, episodes)` and `best_action(state)`. Its source is saved with
every variable that training changed. In order to play, that source runs afresh and is given them.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Self

from onesuit.blackjack.observation import Observation
from onesuit.errors import FileError, OnesuitError
from onesuit.learning.hyperparameters import is_own, same_method
from onesuit.learning.learner import NOWHERE, OWN_CODE_EPISODES, Learner, Reading
from onesuit.learning.own import sheet
from onesuit.learning.own.memory import LEFT_OUT, Memory
from onesuit.learning.own.program import Program
from onesuit.learning.own_code import OwnCode
from onesuit.learning.storage.sheet import LearnerSheet

# What was noted in training is saved beside the variables, under names that none of them can have.
_LAST_STEP = "onesuit.last_step"
_STATES_MET = "onesuit.states_met"


class RealStep(NamedTuple):
    """A step that ended an episode of the training, for the oral."""

    episode: int
    state: str
    action: int
    reward: float
    before: list[float]  # The state's values. Empty for a class without `values`.
    after: list[float]


@dataclass
class OwnLearner(Learner):
    FORMAT = "own learner"
    VERSION = 2
    PLAYS_BY = "algorithm"
    UNUSED = ("alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay")

    memory: Memory = field(default_factory=dict)
    last_step: RealStep | None = None
    # As text. They are noted only for a class without `values`, which would show it otherwise.
    states_met: frozenset[str] | None = None
    _player: Program | None = field(default=None, repr=False, compare=False)

    @property
    def title(self) -> str:
        return PureWindowsPath(self.hyperparameters.algorithm).name  # It knows both slashes.

    @property
    def file_stem(self) -> str:
        return self.title[: -len(".py")]

    @property
    def usual_episodes(self) -> int:
        return getattr(self.player.module, "USUAL_EPISODES", OWN_CODE_EPISODES)

    @property
    def constants(self) -> dict[str, str]:
        """The numbers that its file names in capitals."""
        named = {name.removeprefix("global."): at for name, at in self.player.at_first.items()}
        return {
            name: repr(value)
            for name, value in named.items()
            if name.isupper() and name.isidentifier() and type(value) in (int, float, bool)
        }

    @property
    def player(self) -> Program:
        """The run that plays. Training has another, which play never disturbs."""
        if self._player is None:
            self._player = self.new_program()
        return self._player

    def new_program(self) -> Program:
        """A fresh run of its code, which knows what has been learned so far."""
        program = Program(self.code["algorithm"], self.hyperparameters)
        program.restore(self.memory)
        return program

    def learn_from(self, trained: Program) -> None:
        """Keep each variable that differs from a fresh run's, or once did."""
        fresh = self.player.at_first
        self.memory = {
            name: kept
            for name, kept in trained.memory().items()
            if kept != LEFT_OUT and (name in self.memory or kept != fresh.get(name, LEFT_OUT))
        }
        self.player.restore(self.memory)

    def take_code(self, role: str, code: OwnCode) -> None:
        hyper = self.hyperparameters
        if code.digest != self.code[role].digest:
            features = features_of(code, "hi-lo" if is_own(hyper.features) else hyper.features)
            if not same_method(features.lower(), hyper.features.lower()):
                raise OnesuitError(f"It learned with other FEATURES than {code.label} has.")
        super().take_code(role, code)
        self.hyperparameters = replace(hyper, algorithm=code.label)
        self._player = None

    def twin(self) -> Self:
        twin = super().twin()
        twin._player = None
        return twin

    def state(self, seen: Observation) -> Hashable:
        return self.player.state(seen)

    def read(self, seen: Observation) -> Reading:
        reading = self.player.read(seen)
        if self.states_met is not None and ascii(self.state(seen)) not in self.states_met:
            return reading._replace(source=NOWHERE)
        return reading

    def act(self, seen: Observation) -> int:
        return self.player.act(seen)

    def sheet_rows(self) -> Iterator[Sequence[object]]:
        noted: Memory = {}
        if self.last_step:
            noted[_LAST_STEP] = tuple(self.last_step)
        if self.states_met is not None:
            noted[_STATES_MET] = sorted(self.states_met)
        rows = sheet.memory_rows(self.memory | noted)
        counts = f"rows={len(rows)}", f"checksum={sheet.checksum(rows)}"
        yield [f"onesuit {self.FORMAT}", f"version={self.VERSION}", *counts]
        yield from self.header_rows()
        yield sheet.COLUMNS
        yield from rows

    def load(self, path: Path, content: LearnerSheet) -> None:
        self.memory = sheet.read_memory(path, content)
        try:
            if _LAST_STEP in self.memory:
                self.last_step = RealStep(*self.memory.pop(_LAST_STEP))
            if _STATES_MET in self.memory:
                self.states_met = frozenset(self.memory.pop(_STATES_MET))
        except TypeError:
            raise FileError(f"{path}: the rows that begin with onesuit. are damaged.") from None


def features_of(code: OwnCode, usual: str) -> str:
    """What a learner's file says that its states hold: FEATURES is a name, or a function."""
    features = getattr(code.run(), "FEATURES", usual)
    if callable(features):
        return f"{code.label}:FEATURES"
    if is_own(str(features)):
        raise OnesuitError(f"{code.label} decides its own state. Set FEATURES there.")
    return str(features)
