"""What every kind of learner can do, and what its file says about how it was trained."""

import ast
import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import count, takewhile
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import legal_actions
from onesuit.blackjack.rules import Rules
from onesuit.errors import OnesuitError, require_range
from onesuit.files.settings import as_pairs, from_pairs, pairs_of, read_setting
from onesuit.files.sheets import as_csv, decimal
from onesuit.files.storage import write_whole
from onesuit.learning.hyperparameters import ANY_SEAT, MAX_EPISODES, Hyperparameters, same_method
from onesuit.learning.own_code import OwnCode
from onesuit.learning.storage.sheet import LONGEST_CELL
from onesuit.learning.update_rules.base import UpdateRule, greedy
from onesuit.simulation.policies import OUTSIDE, Policy

# Where a value comes from.
OWN_ROW, SAME_CELL, SAME_HAND, NEAREST_HAND, NOWHERE = range(5)

OWN_CODE_EPISODES = 300_000
SCHEDULE_RANGES = {"gamma": (0.5, 1.0), "epsilon_decay": (0.05, 1.0)}


class CurvePoint(NamedTuple):
    """How the greedy policy did, at one point along the training."""

    episodes: int
    ev_per_round: float
    ci95: float
    win_rate: float
    epsilon: float | None  # None where the user's own code decides how to explore.

    def __str__(self) -> str:
        epsilon = "" if self.epsilon is None else f"ε {self.epsilon:.2f}, "
        return (
            f"episode {self.episodes:>11,}: {epsilon}wins {self.win_rate:.1%}, "
            f"{self.ev_per_round:+.3f} ± {self.ci95:.3f} points a round"
        )


_CURVE_KEYS = [f"curve-{name.replace('_', '-')}" for name in CurvePoint._fields]
_SETTINGS_A_ROW = 7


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
class Learner(ABC):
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
    UNUSED: ClassVar[tuple[str, ...]] = ()  # Hyperparameters that mean nothing to this kind.

    hyperparameters: Hyperparameters
    rule: UpdateRule | None  # None for the user's own.
    _: KW_ONLY
    episodes: int = 0
    curve: list[CurvePoint] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # Where past episodes had other settings.
    code: dict[str, OwnCode] = field(default_factory=dict)  # As "features" or "algorithm".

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

    def header_rows(self) -> Iterator[Sequence[str]]:
        pairs = as_pairs(self.hyperparameters)
        settings = [pair for pair in pairs if _field_of(pair) not in self.UNUSED]
        settings.append(f"episodes={self.episodes}")
        settings += [f"earlier-{number}={text}" for number, text in enumerate(self.earlier, 1)]
        for start in range(0, len(settings), _SETTINGS_A_ROW):
            yield settings[start : start + _SETTINGS_A_ROW]
        for key, numbers in zip(_CURVE_KEYS, zip(*self.curve, strict=True), strict=False):
            yield [f"{key}={' '.join(map(str, numbers))}"]
        for role, code in self.code.items():
            yield from _code_rows(role, code)

    def read_past(self, pairs: dict[str, str]) -> None:
        """All that `header_rows` wrote, but for the hyperparameters."""
        self.episodes = read_setting(pairs, "episodes", int)
        require_range("episodes", self.episodes, 0, 1000 * MAX_EPISODES)
        self.curve = _read_curve(pairs)
        self.code = {role: _read_code(role, code.label, pairs) for role, code in self.code.items()}
        self.earlier = _numbered(pairs, "earlier")

    @classmethod
    def read_hyperparameters(cls, pairs: dict[str, str]) -> Hyperparameters:
        any_seat = pairs.get("seat", "").lower() == ANY_SEAT
        defaults = Hyperparameters(seat=ANY_SEAT if any_seat else 1)
        unused = pairs_of(pair for pair in as_pairs(defaults) if _field_of(pair) in cls.UNUSED)
        return from_pairs(defaults, pairs | unused)


def require_composition(hyper: Hyperparameters) -> None:
    if hyper.features != "composition":
        raise OnesuitError(
            f"{hyper.algorithm} reads the unseen cards: its features are always composition."
        )


def _field_of(pair: str) -> str:
    return pair.partition("=")[0].replace("-", "_")


def _numbered(pairs: dict[str, str], key: str) -> list[str]:
    keys = takewhile(pairs.__contains__, (f"{key}-{number}" for number in count(1)))
    return [pairs[each] for each in keys]


def _code_rows(role: str, code: OwnCode) -> Iterator[list[str]]:
    """A line of source to a row, as an ASCII literal, which no spreadsheet rewrites."""
    yield [f"{role}-fingerprint={code.fingerprint}"]
    if code.sources:
        yield [f"{role}-function={code.name!a}", f"{role}-digest={code.digest}"]
    most = LONGEST_CELL // 10  # A character's escape has up to ten.
    for number, (file, text) in enumerate(code.sources.items(), 1):
        yield [f"{role}-file-{number}={file!a}"]
        lines = text.splitlines(keepends=True)
        pieces = (line[at : at + most] for line in lines for at in range(0, len(line), most))
        for place, piece in enumerate(pieces, 1):
            yield [f"{role}-{number}-{place}={piece!a}"]


def _read_code(role: str, label: str, pairs: dict[str, str]) -> OwnCode:
    fingerprint = pairs.get(f"{role}-fingerprint", "").lower()
    if f"{role}-digest" not in pairs:
        return OwnCode(label, fingerprint=fingerprint)
    damaged = OnesuitError(f"its copy of {label} has been changed or cut. Use an untouched file.")
    try:
        sources = {}
        for number, file in enumerate(_numbered(pairs, f"{role}-file"), 1):
            pieces = map(ast.literal_eval, _numbered(pairs, f"{role}-{number}"))
            sources[str(ast.literal_eval(file))] = "".join(pieces)
        code = OwnCode(
            label, sources, str(ast.literal_eval(pairs[f"{role}-function"])), fingerprint
        )
    except (ValueError, TypeError, SyntaxError, KeyError, MemoryError, RecursionError):
        raise damaged from None
    if code.digest != pairs[f"{role}-digest"].lower():
        raise damaged
    return code


def _read_curve(pairs: dict[str, str]) -> list[CurvePoint]:
    try:
        points = zip(*(pairs.get(key, "").split() for key in _CURVE_KEYS), strict=True)
        return list(map(_curve_point, points))
    except ValueError:
        raise OnesuitError("the curve- rows are damaged. Delete all five to go on.") from None


def _curve_point(texts: Sequence[str]) -> CurvePoint:
    episodes, points, ci95, win_rate = map(decimal, texts[:-1])
    epsilon = None if texts[-1].lower() == "none" else decimal(texts[-1])
    return CurvePoint(int(episodes), points, ci95, win_rate, epsilon)
