"""CSV as spreadsheets save it: the header row is found, and it shows the separator."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from onesuit.errors import FileError

_SEPARATORS = ",;\t| "
MOST_LINES_ABOVE = 200  # Above the header.
_CHARACTERS_ABOVE_HEADER = 1_000_000
_LONGEST_HEADER = 50_000


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    above: list[Row]
    header: Row
    rows: Iterator[Row]


def find_sheet(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """Find the header row, and split the text there. Blank rows go, and cells are stripped."""
    top = io.StringIO(text[:_CHARACTERS_ABOVE_HEADER], newline=None)
    for number, line in enumerate(islice(top, MOST_LINES_ABOVE + 1), 1):
        for separator in _SEPARATORS if len(line) <= _LONGEST_HEADER else "":
            if separator in line and any(is_header(r.cells) for r in _rows(path, line, separator)):
                rows = _rows(path, text, separator)
                above = list[Row]()
                for row in rows:
                    if row.line >= number:
                        return Sheet(above, row, rows)
                    above.append(row)
    return None


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    lines = (line.lstrip(" ") for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, stripped)
    except csv.Error as error:
        raise at_line(path, reader.line_num, f"this is not CSV ({error}).") from None


def at_line(path: Path, line: int, cause: object) -> FileError:
    return FileError(f"{path}, line {line}: {cause}")


def decimal(text: str) -> float:
    """A finite number, with a decimal point or a decimal comma."""
    number = float(text.replace(",", ".").replace("−", "-"))
    if not math.isfinite(number):
        raise ValueError(text)
    return number


def without_zero_decimal(text: str) -> str:
    """Read 12.0, as some programs write it, as 12. But 1.000 stays: it may be a thousand."""
    return text.removesuffix(".0").removesuffix(",0")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
