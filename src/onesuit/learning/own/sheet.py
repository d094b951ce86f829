"""A `Memory` as rows of a CSV. They are read back as literals, and never run.

Keys and values stand between bars, so that no spreadsheet takes one for a number, a date or a
formula. Version 1 had no bars, no row numbers and no checksum.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from onesuit.errors import FileError, OnesuitError
from onesuit.files.sheets import Row, at_line, decimal
from onesuit.learning.own.memory import Memory
from onesuit.learning.storage.sheet import (
    LONGEST_CELL,
    LearnerSheet,
    column_places,
    require_all_rows,
)

COLUMNS = ["self_attribute", "key", "value", "row"]

_WHOLE = "all"  # The key of a row that holds a whole value. Version 1 left it empty.


def memory_rows(memory: Memory) -> list[list[str]]:
    """They are numbered, as a dictionary's order may decide a tie."""
    rows = (row for name, kept in memory.items() for row in _rows_of(name, kept))
    return [[*row, str(number)] for number, row in enumerate(rows, 1)]


def checksum(rows: Iterable[Sequence[str]]) -> str:
    text = "\n".join("".join(row[:3]) for row in rows)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _rows_of(name: str, kept: Any) -> Iterator[list[str]]:
    """A row for each key of a dictionary, or one for the whole. A long one is cut in parts."""
    if isinstance(kept, dict) and kept:
        rows = [[name, f"|{key!a}|", f"|{value!a}|"] for key, value in kept.items()]
        if all(len(key) + len(value) <= LONGEST_CELL for _, key, value in rows):
            yield from rows
            return
    text = ascii(kept)
    for part, start in enumerate(range(0, len(text), LONGEST_CELL)):
        key = f"#{part}" if len(text) > LONGEST_CELL else _WHOLE
        yield [name, key, f"|{text[start : start + LONGEST_CELL]}|"]


def read_memory(path: Path, sheet: LearnerSheet) -> Memory:
    rows = _rows_in_order(path, sheet)
    memory: Memory = {}
    parts: dict[str, dict[str, str]] = {}
    lines: dict[tuple[str, str], int] = {}
    for line, (name, key, value, *_) in rows:
        try:
            if lines.setdefault((name, key), line) != line:
                raise OnesuitError(f"this key is on line {lines[name, key]} too.")
            if "__" in (word[:2] for word in name.split(".")):
                raise OnesuitError(f"{name[:40]!r} is not the name of a variable.")
            if key.startswith("#"):
                parts.setdefault(name, {})[key] = value[1:-1]
            elif key not in (_WHOLE, ""):
                memory.setdefault(name, {})[_literal(key)] = _literal(value)
            else:
                memory[name] = _literal(value)
        except OnesuitError as error:
            raise at_line(path, line, error) from None
        except TypeError:
            raise at_line(path, line, f"{key[:40]} cannot be a key of {name}.") from None
    require_all_rows(path, sheet, "rows", len(rows))
    saved = sheet.settings.get("checksum", "").lower()
    if saved and saved != checksum(row.cells for row in rows):
        raise FileError(
            f"{path} has been changed since it was saved, perhaps by a spreadsheet. To play it as "
            "it is, delete checksum= and its value from the first row."
        )
    for name, texts in parts.items():
        try:
            memory[name] = _literal("".join(texts.get(f"#{n}", "?") for n in range(len(texts))))
        except OnesuitError:
            raise FileError(f"{path}: a part of {name} is damaged.") from None
    return memory


def _rows_in_order(path: Path, sheet: LearnerSheet) -> list[Row]:
    is_numbered = int(sheet.settings["version"]) > 1
    places = column_places(path, sheet, COLUMNS if is_numbered else COLUMNS[:-1])
    rows = []
    for line, cells in sheet.rows:
        if len(cells) <= max(places) or any(cells[len(sheet.header.cells) :]):
            raise at_line(path, line, "the row has other cells than the header. Was it cut short?")
        rows.append(Row(line, [cells[place] for place in places]))
    if is_numbered:
        rows.sort(key=lambda row: (len(row.cells[-1]), row.cells[-1]))  # As whole numbers.
    return rows


def _literal(cell: str) -> Any:
    """Without bars, a spreadsheet may have rewritten a number or a truth in its own way."""
    truths = {"true": True, "false": False, "none": None}
    try:
        if cell.startswith("|") and cell.endswith("|"):
            return ast.literal_eval(cell[1:-1])
        if cell.lower() in truths:
            return truths[cell.lower()]
        if cell.startswith(("(", "[", "{", "'", '"', "b'", "set(")):
            return ast.literal_eval(cell)
        return int(cell) if cell.lstrip("-").isdecimal() else decimal(cell)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise OnesuitError(f"{cell[:40]!r} is not a number, or a list or tuple of them.") from None
