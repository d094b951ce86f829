"""What a learner's file says about itself, as `name=value` text."""

from pathlib import Path
from typing import NamedTuple

from onesuit.errors import FileError, OnesuitError, require_range
from onesuit.files.settings import as_pairs, check_version, from_pairs, read_setting
from onesuit.files.sheets import decimal
from onesuit.learning.curve import CurvePoint
from onesuit.learning.recipe import MAX_EPISODES, Recipe

_CURVE_KEYS = [f"curve-{name.replace('_', '-')}" for name in CurvePoint._fields]


class Header(NamedTuple):
    recipe: Recipe
    episodes: int
    curve: list[CurvePoint]

    def settings(self) -> list[str]:
        return [*as_pairs(self.recipe), f"episodes={self.episodes}"]

    def curve_series(self) -> list[str]:
        series = zip(_CURVE_KEYS, zip(*self.curve, strict=True), strict=False)
        return [f"{key}={' '.join(map(str, numbers))}" for key, numbers in series]


def read_header(path: Path, pairs: dict[str, str], newest: int) -> Header:
    check_version(path, pairs, newest)
    try:
        episodes = read_setting(pairs, "episodes", int)
        require_range("episodes", episodes, 0, 1000 * MAX_EPISODES)
        return Header(from_pairs(Recipe(), pairs), episodes, _read_curve(pairs))
    except OnesuitError as error:
        raise FileError(f"{path}, in its settings: {error}") from None


def _read_curve(pairs: dict[str, str]) -> list[CurvePoint]:
    try:
        series = [map(decimal, pairs.get(key, "").split()) for key in _CURVE_KEYS]
        return [CurvePoint(int(first), *rest) for first, *rest in zip(*series, strict=True)]
    except ValueError:
        raise OnesuitError("the curve- rows are damaged. Delete all five to go on.") from None
