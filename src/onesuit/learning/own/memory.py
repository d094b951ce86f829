"""What an object of the user's own class has learned, as plain data and as rows of a CSV.

It is read back as literals, so a file holds numbers and never code.
"""

import ast
import math
from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from onesuit.errors import OnesuitError
from onesuit.files.sheets import at_line, decimal
from onesuit.learning.storage.sheet import LearnerSheet, column_places

Memory = dict[str, Any]  # By the name of an attribute.

COLUMNS = ["self_attribute", "key", "value"]

_ARRAY = "numpy.array"  # An array is kept as a pair: this, and its numbers as lists.
_LONGEST_CELL = 100_000  # Python's csv reads little more.


def plain(thing: Any) -> Any:
    """A copy made of numbers, text, tuples, lists, sets and dictionaries."""
    if isinstance(thing, float) and not math.isfinite(thing):
        raise OnesuitError(f"it holds {thing}, so the learning may have diverged")
    if thing is None or type(thing) in (bool, int, float, str):
        return thing
    if isinstance(thing, tuple):
        return tuple(map(plain, thing))
    if isinstance(thing, list | deque):
        return list(map(plain, thing))
    if isinstance(thing, set):
        return set(map(plain, thing))
    if isinstance(thing, Mapping):
        return {plain(key): plain(value) for key, value in thing.items()}
    if type(thing).__module__ == "numpy" and hasattr(thing, "tolist"):
        numbers = plain(thing.tolist())
        return (_ARRAY, numbers) if thing.shape else numbers
    raise OnesuitError(
        f"it holds a {type(thing).__name__}. Keep what is learned in numbers, text, tuples, lists, "
        "dictionaries or numpy's arrays"
    )


def revived(kept: Any, fresh: Any = None) -> Any:
    """The inverse of `plain`. `fresh` is what a new object has here, such as a defaultdict."""
    if isinstance(kept, dict):
        whole = fresh if isinstance(fresh, dict) else {}
        make = getattr(whole, "default_factory", None)
        for key, value in kept.items():
            whole[key] = revived(value, make() if make else whole.get(key))
        return whole
    if isinstance(kept, list):
        items = list(map(revived, kept))
        return deque(items, fresh.maxlen) if isinstance(fresh, deque) else items
    if isinstance(kept, tuple) and kept[:1] == (_ARRAY,):
        import numpy as np

        return np.array(kept[1])
    if isinstance(kept, tuple):
        return tuple(map(revived, kept))
    return set(kept) if isinstance(kept, set) else kept


def memory_rows(memory: Memory) -> Iterator[list[str]]:
    """A dictionary has a row for each key. So has a long list or array, under keys such as #0."""
    for name, kept in memory.items():
        if isinstance(kept, dict) and kept:
            yield from ([name, repr(key), repr(value)] for key, value in kept.items())
            continue
        text = repr(kept)
        for part, start in enumerate(range(0, len(text), _LONGEST_CELL)):
            piece = text[start : start + _LONGEST_CELL]
            yield [name, "", text] if piece == text else [name, f"#{part}", f"|{piece}|"]


def read_memory(path: Path, sheet: LearnerSheet) -> tuple[Memory, int]:
    """The memory, and how many rows it had."""
    places = column_places(path, sheet, COLUMNS)
    memory: Memory = {}
    pieces: dict[str, dict[int, str]] = {}
    lines: dict[tuple[str, str], int] = {}
    for line, cells in sheet.rows:
        try:
            if len(cells) <= max(places) or any(cells[len(sheet.header.cells) :]):
                raise OnesuitError("the row has other cells than the header. Was it cut short?")
            name, key, value = (cells[place] for place in places)
            if lines.setdefault((name, key), line) != line:
                raise OnesuitError(f"this key is on line {lines[name, key]} too.")
            if not name.isidentifier() or name.startswith("__"):
                raise OnesuitError(f"{name[:40]!r} is not the name of an attribute.")
            if key.startswith("#"):
                pieces.setdefault(name, {})[_literal(key[1:])] = value[1:-1]
            elif key:
                memory.setdefault(name, {})[_literal(key)] = _literal(value)
            else:
                memory[name] = _literal(value)
        except OnesuitError as error:
            raise at_line(path, line, error) from None
        except TypeError:
            raise at_line(path, line, f"{key[:40]} cannot be a key of {name}.") from None
    for name, parts in pieces.items():
        try:
            memory[name] = _literal("".join(parts.get(part, "?") for part in range(len(parts))))
        except OnesuitError:
            raise at_line(path, sheet.header.line, f"a part of {name} is damaged.") from None
    return memory, len(lines)


def _literal(text: str) -> Any:
    """A spreadsheet may have rewritten a bare number or truth in its own way."""
    truths = {"true": True, "false": False, "none": None}
    try:
        if text.lower() in truths:
            return truths[text.lower()]
        if text.startswith(("(", "[", "{", "'", '"', "set(")):
            return ast.literal_eval(text)
        return int(text) if text.lstrip("-").isdecimal() else decimal(text)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise OnesuitError(f"{text[:40]!r} is not a number, or a list or tuple of them.") from None
