"""A strategy chart as CSV. Only what this game needs is read, and the rest is skipped aloud."""

import re
from itertools import product
from pathlib import Path
from typing import NamedTuple

from onesuit.agents.charts.layouts import Entry, entries_of
from onesuit.agents.charts.notation import (
    NO_SPLIT,
    SPLIT,
    SURRENDER,
    Label,
    label_named,
    mark_named,
    section_named,
    up_card_named,
)
from onesuit.blackjack.cards import TEN, card_name
from onesuit.blackjack.charts import CHARTS, HANDS, MARKS, UP_CARDS, Chart, make_chart, mark
from onesuit.blackjack.hands import SOFT, Hand, hand_name
from onesuit.errors import FileError, warn
from onesuit.files.settings import check_version
from onesuit.files.sheets import as_csv, at_line

VERSION = 1
MAX_CHARACTERS = 200_000

# Printed charts leave these out, as only a pair or a natural makes them.
_UNLISTED = {4: "H", SOFT + 12: "H", SOFT + 21: "S"}
# From each obvious edge outwards, with the marks that play alike out there.
_EDGES = (
    (range(8, 3, -1), ("H", "D")),
    (range(17, 22), ("S", "Ds")),
    (range(SOFT + 19, SOFT + 22), ("S", "Ds")),
)
_NOTES_SHOWN = 3


def chart_as_csv(chart: Chart) -> str:
    header = [f"hand (onesuit chart version {VERSION})"]
    header += ["10" if card == TEN else card_name(card) for card in UP_CARDS]
    rows = [[hand_name(hand), *(mark(chart, hand, up) for up in UP_CARDS)] for hand in HANDS]
    return as_csv([header, *rows])


def read_chart(path: Path, text: str) -> Chart:
    if len(text) > MAX_CHARACTERS:
        raise FileError(
            f"{path} has no Q-table's header, and is too large for a chart: "
            f"over {MAX_CHARACTERS:,} characters."
        )
    if version := re.search(r"onesuit chart version (\d+)", text, re.IGNORECASE):
        check_version(path, {"version": version[1]}, VERSION)
    reader = _Reader(path)
    for entry in entries_of(path, text):
        reader.take(entry)
    reader.check_surrenders()
    chart = make_chart(reader.mark_of)
    if skipped := reader.skipped():
        warn(f"{path}: skipped {skipped}.")
    return chart


class _Cell(NamedTuple):
    mark: str
    line: int
    is_bare: bool


class _Reader:
    """It gathers the cells of each row, and then says what each hand does."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._section: str | None = None
        self._totals: dict[tuple[Hand, int], _Cell] = {}
        self._pairs: dict[tuple[Hand, int], str] = {}  # They only fill in for a missing total.
        self._has_pairs = False
        self._taken_for_pairs: dict[tuple[Hand, int], int] = {}  # The line of each such cell.
        self._said: dict[str, int] = {}  # Each mark among the totals, with its first line.
        self._notes: list[Entry] = []

    def take(self, entry: Entry) -> None:
        """Read a row as a heading, a pair, some totals or a note."""
        heading = next(filter(section_named, entry.words), "")
        if not entry.actions:
            self._take_heading(entry, heading)
            return
        self._section = section_named(heading) or self._section
        label = self._label_of(entry)
        marks = {mark_named(text) if text.strip("-–—.") else NO_SPLIT for _, text in entry.actions}
        if SPLIT in marks and self._opens_pairs(entry, label):
            self._section = "pair"

        if label is None and SPLIT in marks:
            self._has_pairs = True
        elif label is None:
            self._notes.append(entry)
        elif label.is_pair:
            self._take_pair(entry, label.hands[0])
        elif label.is_bare and self._section == "pair":
            self._skip_pair(entry, label)
        elif not label.hands or marks == {SURRENDER, NO_SPLIT}:  # Busts, or a table of surrenders.
            self._notes.append(entry)
        else:
            self._take_totals(entry, label)

    def check_surrenders(self) -> None:
        if SURRENDER in self._said and "S" not in self._said:
            problem = "this chart surrenders but never stands. If R means stand, write S."
            raise at_line(self._path, self._said[SURRENDER], problem)

    def mark_of(self, hand: Hand, up_card: int) -> str:
        if given := self._totals.get((hand, up_card)):
            return given.mark
        pair = self._pairs.get((hand, up_card))
        beyond = self._past_edge(hand, up_card) or _UNLISTED.get(hand)
        if (pair, beyond) == ("S", "H"):
            return "H"  # That S stood for split, or that 22 was a bust and no pair of twos.
        if found := pair or beyond:
            return found
        name = _cell_name(hand, up_card)
        why = self._why(hand, up_card)
        raise FileError(f"{self._path} has no action for {name}.{why}")

    def skipped(self) -> str:
        lines = {" ".join(note.words)[:30]: note.line for note in reversed(self._notes)}
        named = [f"line {lines[text]} ({text!r})" for text in sorted(lines, key=lines.__getitem__)]
        if len(named) > _NOTES_SHOWN:
            named[_NOTES_SHOWN:] = [f"{len(named) - _NOTES_SHOWN} more"]
        if self._has_pairs:
            named.insert(0, "the pairs (this game has no split)")
        return ", ".join(named)

    def _take_heading(self, entry: Entry, heading: str) -> None:
        """Start a section, unless the row is a legend or a rule, as "Splits,up to 4 hands" is."""
        section = section_named(heading)
        others = [word for word in entry.words if word != heading]
        is_legend = any(map(mark_named, others))
        is_rule = section == "pair" and bool(others)
        if section and not (is_legend or is_rule):
            self._section = section
        elif "".join(entry.words).strip("-:"):  # A Markdown table's rule says nothing.
            self._notes.append(entry)

    def _label_of(self, entry: Entry) -> Label | None:
        """The last cell that names hands, as an index column comes before it."""
        labels = (label_named(word, self._section) for word in reversed(entry.words))
        return next(filter(None, labels), None)

    def _skip_pair(self, entry: Entry, label: Label) -> None:
        self._has_pairs = True
        for cell in product(label.hands, dict(entry.actions)):
            self._taken_for_pairs.setdefault(cell, entry.line)

    def _opens_pairs(self, entry: Entry, label: Label | None) -> bool:
        """Whether a row that splits starts a block of pairs that go by one card or by a total."""
        if label is None:
            return any(map(up_card_named, entry.words[-1:]))
        up_card = entry.actions[0][0]
        return label.is_bare and all((hand, up_card) in self._totals for hand in label.hands)

    def _take_pair(self, entry: Entry, hand: Hand) -> None:
        self._has_pairs = True
        for up_card, text in entry.actions:
            if (found := mark_named(text)) in MARKS:
                self._pairs.setdefault((hand, up_card), found)

    def _take_totals(self, entry: Entry, label: Label) -> None:
        for hand in label.hands:
            for up_card, text in entry.actions:
                name = _cell_name(hand, up_card)
                found = mark_named(text)
                if found is None:
                    raise at_line(self._path, entry.line, f"{name}: {_not_an_action(text)}.")
                self._said.setdefault(found, entry.line)
                if found in (SPLIT, NO_SPLIT):
                    self._taken_for_pairs.setdefault((hand, up_card), entry.line)
                    continue
                if found == SURRENDER:
                    found = mark(CHARTS["dealer"], hand, up_card)
                cell = _Cell(found, entry.line, label.is_bare)
                first = self._totals.setdefault((hand, up_card), cell)
                if first.mark != found:
                    problem = f"{name} is {found} here, but {first.mark} on line {first.line}."
                    if first.is_bare and label.is_bare and not any(map(section_named, entry.words)):
                        problem += " Unlabelled blocks need headings: Hard, Soft and Pairs."
                    raise at_line(self._path, entry.line, problem)

    def _past_edge(self, hand: Hand, up_card: int) -> str | None:
        """The obvious mark for a hand beyond a trimmed chart's last row."""
        for outwards, obvious in _EDGES:
            given = [self._totals.get((other, up_card)) for other in outwards]
            last = max((at for at, cell in enumerate(given) if cell), default=0)
            if (edge := given[last]) and edge.mark in obvious and hand in outwards[last:]:
                return obvious[0]
        return None

    def _why(self, hand: Hand, up_card: int) -> str:
        """Why a cell is missing, if a skipped row may have held it."""
        if line := self._taken_for_pairs.get((hand, up_card)):
            return (
                f" Line {line} is read as being about splitting, by its heading or by a code such "
                "as P, Y or N. For a total, write H, S, D or Ds."
            )
        for line, words, actions in self._notes:
            if not any(mark_named(text) in MARKS or text.isdecimal() for _, text in actions):
                continue
            if not words:
                return f" Rows need labels, such as 12 or soft 17, and line {line} has none."
            return f" On line {line}, {words[-1][:40]!r} is not a hand, such as 12 or soft 17."
        return f" Skipped: {self.skipped()}." if self._notes else ""


def _not_an_action(text: str) -> str:
    if not text:
        return "empty"
    return f"{text[:40]!r} is not an action. In place of private codes, write H, S, D or Ds"


def _cell_name(hand: Hand, up_card: int) -> str:
    return f"{hand_name(hand)} against {card_name(up_card)}"
