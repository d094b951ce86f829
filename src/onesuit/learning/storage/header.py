"""What a learner's file says about itself, as `name=value` text."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import count, takewhile
from typing import ClassVar, NamedTuple

from onesuit.errors import OnesuitError, require_range
from onesuit.files.settings import as_pairs, from_pairs, pairs_of, read_setting
from onesuit.files.sheets import decimal
from onesuit.learning.hyperparameters import ANY_SEAT, MAX_EPISODES, Hyperparameters
from onesuit.learning.own_code import OwnCode
from onesuit.learning.storage.sheet import LONGEST_CELL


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


@dataclass
class Header:
    """How a learner was trained. Every kind of learner has this, and saves it the same way."""

    UNUSED: ClassVar[tuple[str, ...]] = ()  # Hyperparameters that mean nothing to this kind.

    hyperparameters: Hyperparameters
    _: KW_ONLY
    episodes: int = 0
    curve: list[CurvePoint] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # Where past episodes had other settings.
    code: dict[str, OwnCode] = field(default_factory=dict)  # As "features" or "algorithm".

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
