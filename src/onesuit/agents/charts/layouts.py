"""Where a chart's cells are in a sheet: in a grid, either way round, or one to a row."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, permutations, takewhile, zip_longest
from pathlib import Path
from typing import NamedTuple

from onesuit.agents.charts.notation import (
    label_named,
    mark_named,
    section_named,
    up_card_named,
    up_cards_named,
)
from onesuit.blackjack.cards import RANKS, TEN, card_name
from onesuit.blackjack.charts import MARKS
from onesuit.errors import FileError
from onesuit.files.sheets import MOST_LINES_ABOVE, Row, Sheet, at_line, find_sheet

_MOST_COLUMNS = 60
_MOST_COLUMNS_OF_A_LIST = 12
_FEWEST_UP_CARDS = 6  # In a row that is taken for the header.
_FEWEST_CELLS = 3  # A row that fills fewer is a heading or a note.
# Columns of yes and no, by their names, with the kind of hand that each answer means.
_FLAGS = {
    r"pair|split": ("pair", ""),  # Another column may know more about a hand that is no pair.
    r"soft|usable|(\b|_)ace": ("soft", "hard"),
    r"hard": ("hard", "soft"),
}
_INITIALS = {"h": "hard", "s": "soft", "p": "pair"}
_TRUE = ("1", "1.0", "true", "t", "yes", "y")
_FALSE = ("0", "0.0", "false", "f", "no", "n")

Columns = dict[int, tuple[int, ...]]  # The up-cards of a grid's columns, by their places.


class Entry(NamedTuple):
    """What one row says. A heading or a note has no actions."""

    line: int
    words: list[str]  # The cells that may name its hand or its section.
    actions: list[tuple[int, str]]  # Each up-card, with its cell's text.


def entries_of(path: Path, text: str) -> Iterator[Entry]:
    """What each row says. The surest kind of header is looked for first."""
    if sheet := find_sheet(path, text, _names_each_up_card) or find_sheet(path, text, _names_hands):
        yield from _grid(path, sheet)
    elif sheet := find_sheet(path, text, lambda cells: _names_columns(cells) or _is_cell(cells)):
        yield from _list(path, sheet)
    elif sheet := find_sheet(path, text, _names_up_cards):
        yield from _grid(path, sheet)
    else:
        raise FileError(
            f"{path} is neither a chart nor a Q-table: it has no labels for the up-cards in its "
            f"first {MOST_LINES_ABOVE + 1} lines. A chart has a row such as "
            "hand,2,3,4,5,6,7,8,9,10,A, or rows such as hard 16,10,hit."
        )


def _note(row: Row) -> Entry:
    return Entry(row.line, [cell for cell in row.cells if cell], [])


def _column_called(names: list[str], pattern: str) -> int | None:
    named = enumerate(names[:_MOST_COLUMNS_OF_A_LIST])
    return next((at for at, name in named if re.search(pattern, name, re.IGNORECASE)), None)


def _kind_columns(names: list[str]) -> list[tuple[int, dict[str, str]]]:
    """The place of each column that is named for a kind of hand, with what its answers mean."""
    meanings = {r"type|kind": _INITIALS} | {
        name: dict.fromkeys(_TRUE, yes) | dict.fromkeys(_FALSE, no)
        for name, (yes, no) in _FLAGS.items()
    }
    places = ((_column_called(names, name), meaning) for name, meaning in meanings.items())
    return [(at, meaning) for at, meaning in places if at is not None]


def _kinds(kind_columns: list[tuple[int, dict[str, str]]], cells: list[str]) -> dict[int, str]:
    """By place, each cell that says hard, soft or pair by way of its column's name."""
    kinds: dict[int, str] = {}
    for at, meaning in kind_columns:
        if at < len(cells) and (answer := cells[at].lower()) in meaning:
            kinds.setdefault(at, meaning[answer])
    return kinds if any(kinds.values()) else dict.fromkeys(kinds, "hard")


# A grid has a row for each hand and a column for each up-card.


def _names_each_up_card(cells: list[str]) -> bool:
    return set(map(up_card_named, cells)) >= set(RANKS)


def _names_up_cards(cells: list[str]) -> bool:
    """Whether it names most up-cards, each alone or in ranges."""
    return len(_cards_of(_named_places(cells))) >= _FEWEST_UP_CARDS


def _named_places(cells: list[str]) -> Columns:
    named = enumerate(map(up_cards_named, cells))
    return {at: cards for at, cards in named if 0 < len(cards) < len(RANKS)}


def _cards_of(columns: Columns) -> set[int]:
    return set().union(*columns.values())


def _names_hands(cells: list[str]) -> bool:
    others = [cell for cell in cells[:_MOST_COLUMNS] if up_card_named(cell) is None]
    return sum(label_named(cell, None) is not None for cell in others) > TEN


def _turned(rows: list[Row]) -> list[Row]:
    """For a chart that has its hands across the top."""
    columns = zip_longest(*(row.cells[:_MOST_COLUMNS] for row in rows), fillvalue="")
    return [Row(rows[0].line, list(cells)) for cells in columns]


def _grid(path: Path, sheet: Sheet) -> Iterator[Entry]:
    yield from map(_note, sheet.above)
    rows = [sheet.header, *sheet.rows]
    if _names_hands(sheet.header.cells):
        rows = _turned(rows)
    if not _names_up_cards(rows[0].cells):
        raise at_line(path, rows[0].line, "the hands are here, but no labels name the up-cards.")
    columns = _up_card_columns(path, rows[0])
    if missing := [card_name(card) for card in RANKS if card not in _cards_of(columns)]:
        raise at_line(path, rows[0].line, f"no column for the up-card {', '.join(missing)}.")
    counts_rows = min(columns) > 1 and any(row.cells[0] in ("0", "1") for row in rows[1:2])
    names = rows[0].cells[: min(columns)] if min(columns) > 1 else []  # A lone one is a heading.
    kind_columns = _kind_columns(names)
    for row in rows:
        found = _up_card_columns(path, row)
        if _cards_of(found) == set(RANKS):  # Each block may have a header of its own.
            columns = found
            if headings := list(filter(section_named, _beside(row.cells, columns))):
                yield Entry(row.line, headings, [])
            continue
        kinds = _kinds(kind_columns, row.cells)
        cells = [kinds.get(at, cell) for at, cell in enumerate(row.cells)]
        if counts_rows and cells[0].isdecimal():
            cells[0] = ""
        yield _grid_row(path, Row(row.line, cells), columns)


def _up_card_columns(path: Path, row: Row) -> Columns:
    """Each place's up-cards. A number that stands apart, right of them all, is a note."""
    places = _named_places(row.cells)
    if sum(map(len, places.values())) >= 2 * len(RANKS) and _names_up_cards(row.cells):
        raise at_line(path, row.line, "two tables are side by side. Put one below the other.")
    columns: Columns = {}
    for at, cards in islice(places.items(), _MOST_COLUMNS):
        if at - 1 in columns or _cards_of(columns) != set(RANKS):
            columns[at] = cards
    return columns


def _beside(cells: list[str], columns: Columns) -> list[str]:
    """The cells that may be a row's label: those left of the grid, or else those right of it."""
    end = max(columns) if any(cells[: min(columns)]) else len(cells)
    return [cell for at, cell in enumerate(cells[:end]) if cell and at not in columns]


def _grid_row(path: Path, row: Row, columns: Columns) -> Entry:
    cells = row.cells
    first = min(columns)
    # A label spills into the grid where the separator split it, as in A,2, or where the
    # header has no cell above the labels. The row is then too long by as much.
    extra = max((at for at, cell in enumerate(cells) if cell), default=0) - max(columns)
    spilled = len(list(takewhile(_is_text, cells[first : first + max(0, extra)])))
    label = " ".join(cells[max(0, first - 1) : first + spilled])
    cells = cells[:first] + cells[first + spilled :] + [""] * max(columns)
    words = _beside(cells, columns)
    if spilled:
        words = [*filter(None, cells[: max(0, first - 1)]), label]
    actions = [(card, cells[at]) for at, cards in columns.items() for card in cards]
    filled = [at for at in columns if cells[at]]
    if len(filled) < min(_FEWEST_CELLS, len(columns)):
        return _note(row)
    if extra - spilled == 1 and any(map(_is_hand, words)):
        last = cells[max(columns) + 1]  # A note would not repeat one of the row's own actions.
        if _is_action(last) and any(text == last for _, text in actions):
            raise at_line(path, row.line, "this row has more actions than there are up-cards.")
    return Entry(row.line, words, actions)


def _is_text(cell: str) -> bool:
    return bool(cell) and mark_named(cell) is None


# In a list, each row has a hand, its up-cards and its action, in any order.


def _named_columns(names: list[str]) -> tuple[int | None, int | None]:
    """The places of the up-card and the action."""
    up_card = _column_called(names, r"^(dealer|up)([\W_]?(s|up|card|has|show(ing)?|value|total))*$")
    return up_card, _column_called(names, r"^((best|optimal)[\W_]?)?(action|move|decision|play)$")


def _names_columns(cells: list[str]) -> bool:
    # Split at its spaces, a header with another separator may seem to name them too.
    return None not in _named_columns(cells) and not re.search("[,;\t|]", "".join(cells))


def _is_action(cell: str) -> bool:
    return mark_named(cell) in MARKS and not _is_hand(cell)


def _is_hand(cell: str) -> bool:
    label = label_named(cell, None)
    return bool(label and label.hands)


def _is_cell(cells: list[str]) -> bool:
    cells = [cell for cell in cells if cell]
    return (
        len(cells) <= _MOST_COLUMNS_OF_A_LIST
        and sum(map(_is_action, cells)) == 1
        and any(up_cards_named(up) and _is_hand(hand) for up, hand in permutations(cells, 2))
    )


def _list(path: Path, sheet: Sheet) -> Iterator[Entry]:
    above = list(sheet.above)
    rows = [sheet.header, *sheet.rows]
    if _names_columns(sheet.header.cells):
        above.append(rows.pop(0))
    names = above.pop().cells if above and len(_note(above[-1]).words) >= _FEWEST_CELLS else []
    yield from map(_note, above)
    at_hand, at_up, at_action = _list_columns(rows, names)
    if len({at_hand, at_up, at_action}) < 3:
        problem = "the columns need labels: hand, dealer and action."
        raise at_line(path, sheet.header.line, problem)
    at_fallback = _column_called(names, r"fallback|else|otherwise")
    kind_columns = _kind_columns(names)
    for row in rows:
        cells = _rejoined(row.cells, at_hand, at_up, at_action)
        up_cards = up_cards_named(cells[at_up])
        if not (up_cards and cells[at_hand]):
            if row.cells != names:
                yield _note(row)
            continue
        kinds = [cell for at, cell in enumerate(cells) if at != at_action and section_named(cell)]
        kinds += _kinds(kind_columns, cells).values()
        action = cells[at_action]
        if at_fallback is not None and mark_named(action) not in ("H", "S"):
            action = f"{action} {cells[at_fallback]}".strip()
        yield Entry(row.line, [*kinds, cells[at_hand]], [(card, action) for card in up_cards])


def _rejoined(cells: list[str], at_hand: int, at_up: int, at_action: int) -> list[str]:
    """A list's row, mended where the separator split its hand, as in A,2, or its up-cards."""
    cells = cells + [""] * _MOST_COLUMNS_OF_A_LIST
    if _is_hand(cells[at_hand]) and mark_named(cells[at_action]):
        return cells
    named = len(list(takewhile(up_cards_named, cells[at_up:])))
    for at, width in ((at_hand, 2), (at_up, named)):
        joined = [*cells[:at], " ".join(cells[at : at + width]), *cells[at + width :]]
        is_whole = label_named(joined[at_hand], None) and joined[at_up]
        if width > 1 and is_whole and mark_named(joined[at_action]):
            return joined
    return cells


def _list_columns(rows: list[Row], names: list[str]) -> tuple[int, int, int]:
    """The places of the hand, the up-card and the action: by name, or by what they hold."""
    widths = [len(list(filter(None, row.cells))) for row in rows]
    common = [width for width, count in Counter(widths).items() if count >= len(rows) / 5]
    narrow = [row for row, width in zip(rows, widths, strict=True) if width in sorted(common)[:1]]
    cells = (row.cells[:_MOST_COLUMNS_OF_A_LIST] for row in narrow)  # Wider ones may be shifted.
    columns = list(zip_longest(*cells, fillvalue=""))

    def best(score: Callable[[tuple[str, ...]], int], *taken: int | None) -> int:
        free = (at for at in range(len(columns)) if at not in taken)
        return max(free, key=lambda at: score(columns[at]), default=0)

    # Both how many and how various, so that neither an index nor a constant wins.
    def up_cards(column: tuple[str, ...]) -> int:
        cards = list(filter(None, map(up_cards_named, column)))
        return len(cards) * len(set().union(*cards))

    def hands(column: tuple[str, ...]) -> int:
        labels = list(filter(_is_hand, column))
        return len(labels) * len(set(labels))

    at_up, at_action = (
        None if at is None or at >= len(columns) else at for at in _named_columns(names)
    )
    if at_action is None:
        at_action = best(lambda column: sum(map(_is_action, column)), at_up)
    if at_up is None:
        at_up = best(up_cards, at_action)
    return best(hands, at_up, at_action), at_up, at_action
