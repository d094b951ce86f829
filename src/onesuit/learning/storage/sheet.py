"""A learner's CSV: its settings, and rows that each name something and have numbers and visits."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from onesuit.errors import FileError, OnesuitError
from onesuit.files.settings import pairs_of
from onesuit.files.sheets import Row, at_line, decimal, find_sheet, without_zero_decimal

Place = TypeVar("Place")

LONGEST_CELL = 30_000  # Characters. Excel cuts one at 32,767.

_MOST_DIGITS = 15
_LONGEST_HEADER = 2000  # Characters.
_SETTING = re.compile(r"[\w-]+\s*=")


class LearnerSheet(NamedTuple):
    settings: dict[str, str]
    header: Row
    rows: Iterator[Row]


class Columns(NamedTuple):
    """The columns of each kind."""

    names: list[str]
    numbers: list[str]
    visits: list[str]

    @property
    def header(self) -> list[str]:
        return [*self.names, *self.numbers, *self.visits]


def column_name(cell: str) -> str:
    return "_".join(cell.lower().split())


def find_learner_sheet(path: Path, text: str, column: str) -> LearnerSheet | None:
    """None if no row names this column. The rows may be in any order, as after a sort."""
    matches = re.finditer(column.replace("_", "[_ ]+"), text, re.IGNORECASE)
    lines = (_line_around(text, found.start()) for found in matches)
    line = next((line for line in lines if "=" not in line), None)  # Saved source may name it too.
    if line is None:
        return None

    def is_header(cells: list[str]) -> bool:
        return column in map(column_name, cells) and "=" not in "".join(cells)

    def rows() -> Iterator[Row]:
        sheet = find_sheet(path, f"{line}\n{text}", is_header)  # The copy shows the separator.
        return (Row(number - 1, cells) for number, cells in (sheet.rows if sheet else ()))

    header = None
    settings: list[str] = []
    signs_left = text.count("=")
    for row in rows():
        signs_left -= "".join(row.cells).count("=")
        settings += filter(_SETTING.match, row.cells)
        header = header or (row if is_header(row.cells) else None)
        if header and signs_left == 0:
            break
    if header is None:
        return None
    return LearnerSheet(pairs_of(settings), header, (r for r in rows() if _is_data(r, header)))


def _line_around(text: str, place: int) -> str:
    before = text[max(0, place - _LONGEST_HEADER) : place]
    after = text[place : place + _LONGEST_HEADER]
    return re.split("[\r\n]", before)[-1] + re.split("[\r\n]", after)[0]


def _is_data(row: Row, header: Row) -> bool:
    """Above the header there may be titles and notes too, which have fewer cells."""
    if row.line == header.line or (
        "=" in "".join(row.cells) and any(map(_SETTING.match, row.cells))
    ):
        return False
    return row.line > header.line or sum(map(bool, row.cells)) >= sum(map(bool, header.cells))


def read_rows(
    path: Path,
    sheet: LearnerSheet,
    columns: Columns,
    place_of: Callable[[list[str]], Place],
    largest: float,
) -> Iterator[tuple[Place, list[float], list[int]]]:
    """Each row's place, numbers and visits."""
    at_names, at_numbers, at_visits = (column_places(path, sheet, kind) for kind in columns)
    needed = max(at_names + at_numbers + at_visits) + 1
    width = len(sheet.header.cells)
    lines: dict[Place, int] = {}
    for line, cells in sheet.rows:
        try:
            if len(cells) < needed or any(cells[width:]):
                advice = (
                    "If it is a note, or was cut short, delete it."
                    if len(cells) < needed
                    else "With decimal commas, quote the numbers or separate with semicolons."
                )
                raise OnesuitError(
                    f"the row has {len(cells)} cells and the header has {width}. {advice}"
                )
            place = place_of([cells[at] for at in at_names])
            if lines.setdefault(place, line) != line:
                raise OnesuitError(f"this state is on line {lines[place]} too.")
            numbers = _numbers([cells[at] for at in at_numbers], largest)
            visits = [_visits(cells[at]) for at in at_visits]
        except OnesuitError as error:
            raise at_line(path, line, error) from None
        yield place, numbers, visits


def require_all_rows(path: Path, sheet: LearnerSheet, key: str, count: int) -> None:
    """Refuse a file that has not as many rows as it says, under `key`."""
    saved = sheet.settings.get(key, str(count))[:20]
    if saved != str(count):
        raise FileError(
            f"{path} has {count:,} {key}, but it was saved with {saved}. To play it as it is, "
            f"change {key}={saved} in its first row to {key}={count}."
        )


def written(numbers: Sequence[float], decimals: int) -> list[str]:
    return [f"{number:.{decimals}f}" if number else "0" for number in numbers]


def column_places(path: Path, sheet: LearnerSheet, wanted: list[str]) -> list[int]:
    names = [column_name(cell) for cell in sheet.header.cells]
    for name in wanted:
        if names.count(name.lower()) != 1:
            problem = "is missing" if name.lower() not in names else "appears twice"
            raise at_line(path, sheet.header.line, f"the column {name} {problem}.")
    return [names.index(name.lower()) for name in wanted]


def _numbers(texts: list[str], largest: float) -> list[float]:
    try:  # As they were saved, they are read three times as fast this way.
        numbers = list(map(float, texts))
        if sum(map(abs, numbers)) < largest:
            return numbers
    except ValueError:
        pass
    return [_number(text, largest) for text in texts]


def _number(text: str, largest: float) -> float:
    try:
        number = decimal(text)
    except ValueError:
        raise OnesuitError(f"{text[:40]!r} is not a number.") from None
    if abs(number) > largest + 1e-6:
        raise OnesuitError(
            f"a value is from -{largest} to {largest}, not {text[:40]}. Was a decimal point lost?"
        )
    return number


def _visits(text: str) -> int:
    whole = without_zero_decimal(text)
    if not (whole.isdecimal() and len(whole) <= _MOST_DIGITS):
        raise OnesuitError(f"visits must be a plain whole number, not {text[:40]!r}.")
    return int(whole)
