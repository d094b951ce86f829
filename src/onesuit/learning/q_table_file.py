"""The Q-table as CSV: its settings, and then a row for each state that was visited."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from onesuit.errors import FileError, OnesuitError, OnesuitWarning
from onesuit.files.settings import pairs_of
from onesuit.files.sheets import Sheet, as_csv, at_line, decimal, find_sheet, without_zero_decimal
from onesuit.files.storage import write_whole
from onesuit.game.round import ACTIONS
from onesuit.learning.header import Header, read_header
from onesuit.learning.q_table import DECIMALS, QTable
from onesuit.learning.state_names import state_columns, state_named, state_names

VERSION = 2
MAX_BYTES = 500_000_000

_SETTINGS_A_ROW = 7
_VISIT_COLUMNS = [f"{action}_visits" for action in ACTIONS]
_MOST_DIGITS = 15
_LARGEST_VALUE = 2.000001


def save_q_table(table: QTable, path: Path) -> None:
    write_whole(path, as_csv(_rows(table)))


def find_q_table(path: Path, text: str) -> QTable | None:
    """The table in this text, or None if it has no Q-table's header row."""
    sheet = find_sheet(path, text, lambda cells: "stand_value" in map(_column_name, cells))
    if sheet is None:
        return None
    pairs = pairs_of(cell for row in sheet.above for cell in row.cells)
    header = read_header(path, pairs, VERSION)
    if header.recipe.algorithm == "dqn":
        raise FileError(f"{path}, in its settings: dqn has no Q-table.")
    table = QTable.of_zeros(header.recipe)
    table.episodes, table.curve = header.episodes, header.curve
    count = _read_rows(path, sheet, table)
    if pairs.get("states", str(count)) != str(count):
        message = f"{path} has {count:,} states, but it was saved with {pairs['states'][:20]}."
        warnings.warn(message, OnesuitWarning, stacklevel=2)
    return table


def _value_columns(table: QTable) -> list[str]:
    suffixes = ("", "_b")[: len(table.values)]
    return [f"{action}_value{suffix}" for suffix in suffixes for action in ACTIONS]


def _rows(table: QTable) -> Iterator[Sequence[object]]:
    header, states = Header(table.recipe, table.episodes, table.curve), table.visited()
    features, settings = table.recipe.feature_set, header.settings()
    yield ["onesuit Q-table", f"version={VERSION}", f"states={len(states)}"]
    for start in range(0, len(settings), _SETTINGS_A_ROW):
        yield settings[start : start + _SETTINGS_A_ROW]
    yield from ([series] for series in header.curve_series())
    yield [*state_columns(features), *_value_columns(table), *_VISIT_COLUMNS]
    values = np.hstack(list(table.values[:, states])).tolist()
    for state, row, visits in zip(
        states.tolist(), values, table.visits[states].tolist(), strict=True
    ):
        numbers = (f"{value:.{DECIMALS}f}" if value else 0 for value in row)
        yield [*state_names(features, state), *numbers, *visits]


def _column_name(cell: str) -> str:
    return "_".join(cell.lower().split())


def _places(path: Path, sheet: Sheet, wanted: list[str]) -> list[int]:
    names = [_column_name(cell) for cell in sheet.header.cells]
    for name in wanted:
        if names.count(name) != 1:
            problem = "is missing" if name not in names else "appears twice"
            raise at_line(path, sheet.header.line, f"the column {name} {problem}.")
    return [names.index(name) for name in wanted]


def _read_rows(path: Path, sheet: Sheet, table: QTable) -> int:
    features, width = table.recipe.feature_set, len(sheet.header.cells)
    at_state, at_values, at_visits = (
        _places(path, sheet, columns)
        for columns in (state_columns(features), _value_columns(table), _VISIT_COLUMNS)
    )
    needed = max(at_state + at_values + at_visits) + 1
    lines: dict[int, int] = {}
    values, visits = [], []
    for line, cells in sheet.rows:
        try:
            if len(cells) < needed or any(cells[width:]):
                raise OnesuitError(
                    f"the row has {len(cells)} cells and the header has {width}. "
                    "With decimal commas, quote the numbers or separate with semicolons."
                )
            state = state_named(features, [cells[at] for at in at_state])
            if lines.setdefault(state, line) != line:
                raise OnesuitError(f"this state is on line {lines[state]} too.")
            values += [_value(cells[at]) for at in at_values]
            visits += [_visits(cells[at]) for at in at_visits]
        except OnesuitError as error:
            raise at_line(path, line, error) from None
    by_state = np.reshape(values, (len(lines), len(table.values), len(ACTIONS)))
    table.values[:, list(lines)] = by_state.transpose(1, 0, 2)
    table.visits[list(lines)] = np.reshape(visits, (len(lines), len(ACTIONS)))
    return len(lines)


def _value(text: str) -> float:
    try:
        value = decimal(text)
    except ValueError:
        raise OnesuitError(f"{text[:40]!r} is not a number.") from None
    if abs(value) > _LARGEST_VALUE:
        raise OnesuitError(f"a round is worth -2 to 2, not {text[:40]}. Was a decimal point lost?")
    return value


def _visits(text: str) -> int:
    whole = without_zero_decimal(text)
    if not (whole.isdecimal() and len(whole) <= _MOST_DIGITS):
        raise OnesuitError(f"visits must be a plain whole number, not {text[:40]!r}.")
    return int(whole)
