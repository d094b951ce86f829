"""A strategy chart as CSV: a row for each hand, and a column for each up-card."""

import re
from itertools import zip_longest
from pathlib import Path

from onesuit.agents.chart_notation import (
    NO_SPLIT,
    SPLIT,
    Label,
    label_named,
    mark_named,
    section_named,
    up_card_named,
)
from onesuit.errors import FileError
from onesuit.files.settings import check_version
from onesuit.files.sheets import Row, as_csv, at_line, find_sheet
from onesuit.game.cards import RANKS, TEN, card_name
from onesuit.game.charts import HANDS, UP_CARDS, Chart, make_chart, mark
from onesuit.game.hands import SOFT, Hand, hand_name

VERSION = 1
MAX_CHARACTERS = 200_000

# Printed charts leave these out, as only a pair or a natural makes them.
_UNLISTED = {4: "H", SOFT + 12: "H", SOFT + 21: "S"}
_MOST_COLUMNS = 60
_FEWEST_UP_CARDS = 6  # In a row that is taken for the header.


def chart_as_csv(chart: Chart) -> str:
    header = [f"hand (onesuit chart version {VERSION})"]
    header += ["10" if card == TEN else card_name(card) for card in UP_CARDS]
    rows = [[hand_name(hand), *(mark(chart, hand, up) for up in UP_CARDS)] for hand in HANDS]
    return as_csv([header, *rows])


def read_chart(path: Path, text: str) -> Chart:
    sheet = find_sheet(path, text, _is_header) or find_sheet(path, text, _names_hands)
    if sheet is None:
        raise FileError(
            f"{path} is neither a chart nor a Q-table: no row names the up-cards 2 to 10 and A."
        )
    if len(text) > MAX_CHARACTERS:
        raise FileError(f"{path} is too large for a chart: over {MAX_CHARACTERS:,} characters.")
    if version := re.search(r"onesuit chart version (\d+)", text, re.IGNORECASE):
        check_version(path, {"version": version[1]}, VERSION)
    reader = _Reader(path)
    for row in sheet.above[-1:]:
        reader.note_section(row.cells)
    rows = [sheet.header, *sheet.rows]
    for row in _turned(rows) if _names_hands(sheet.header.cells) else rows:
        reader.take(row)
    return make_chart(reader.mark_of)


def _is_header(cells: list[str]) -> bool:
    return len({up_card_named(cell) for cell in cells} - {None}) >= _FEWEST_UP_CARDS


def _names_hands(cells: list[str]) -> bool:
    others = [cell for cell in cells[:_MOST_COLUMNS] if up_card_named(cell) is None]
    return sum(label_named(cell, None) is not None for cell in others) > TEN


def _turned(rows: list[Row]) -> list[Row]:
    """For a chart that has its hands across the top."""
    columns = zip_longest(*(row.cells[:_MOST_COLUMNS] for row in rows), fillvalue="")
    return [Row(rows[0].line, list(cells)) for cells in columns]


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._section: str | None = None
        self._columns: dict[int, int] = {}  # Each place's up-card.
        self._width = 0
        # Each cell's mark and line. A pair's row only fills in for a missing total.
        self._totals: dict[tuple[Hand, int], tuple[str, int]] = {}
        self._pairs: dict[tuple[Hand, int], tuple[str, int]] = {}

    def note_section(self, cells: list[str]) -> None:
        self._section = next(filter(None, map(section_named, cells)), self._section)

    def take(self, row: Row) -> None:
        if _is_header(row.cells):
            self._take_header(row)
            return
        cells = self._aligned(row.cells)
        others = [cell for at, cell in enumerate(cells) if cell and at not in self._columns]
        marks = {at: cells[at] for at in self._columns if cells[at]}
        self.note_section(others if marks and others else cells)
        labels = [label for cell in others if (label := label_named(cell, self._section))]
        if labels:  # An index column comes before the hand.
            self._take_marks(row.line, labels[-1], marks)
        elif sum(mark_named(text) is not None for text in marks.values()) >= _FEWEST_UP_CARDS:
            name = " ".join(others)[:40]
            raise at_line(self._path, row.line, f"{name!r} is not a hand, such as 12 or soft 17.")

    def mark_of(self, hand: Hand, up_card: int) -> str:
        if found := self._totals.get((hand, up_card)) or self._pairs.get((hand, up_card)):
            return found[0]
        if hand in _UNLISTED:
            return _UNLISTED[hand]
        raise FileError(f"{self._path} has no action for {_cell_name(hand, up_card)}.")

    def _take_header(self, row: Row) -> None:
        self.note_section(row.cells)
        self._columns = {at: c for at, cell in enumerate(row.cells) if (c := up_card_named(cell))}
        self._width = len(row.cells)
        if len(self._columns) >= 2 * len(RANKS):
            raise at_line(
                self._path, row.line, "two tables are side by side. Put one below the other."
            )
        if missing := [card_name(card) for card in RANKS if card not in self._columns.values()]:
            raise at_line(self._path, row.line, f"no column for the up-card {', '.join(missing)}.")

    def _aligned(self, cells: list[str]) -> list[str]:
        """A row is too long where the separator split its label, as in A,2 or soft 13."""
        while cells and not cells[-1]:
            cells = cells[:-1]
        extra = len(cells) - max(self._columns) - 1
        cornerless = 0 in self._columns  # The header has no cell above the labels.
        label = " ".join(cells[: max(0, extra + (not cornerless))])
        if extra > 0 and label_named(label, self._section):
            return [*cells[extra:], label] if cornerless else [label, *cells[extra + 1 :]]
        return cells + [""] * (self._width - len(cells))

    def _take_marks(self, line: int, label: Label, marks: dict[int, str]) -> None:
        cells = self._pairs if label.is_pair else self._totals
        for hand in label.hands:
            for at, up_card in self._columns.items():
                name, found = _cell_name(hand, up_card), mark_named(marks.get(at, ""))
                if found in (SPLIT, NO_SPLIT) or (label.is_pair and at not in marks):
                    continue
                if found is None:
                    problem = f"{marks[at][:40]!r} is not H, S, D or Ds" if at in marks else "empty"
                    raise at_line(self._path, line, f"{name}: {problem}.")
                first, first_line = cells.setdefault((hand, up_card), (found, line))
                if first != found:
                    problem = f"{name} is {found} here, but {first} on line {first_line}."
                    raise at_line(self._path, line, problem)


def _cell_name(hand: Hand, up_card: int) -> str:
    return f"{hand_name(hand)} against {card_name(up_card)}"
