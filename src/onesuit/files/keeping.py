"""Saving the result of long work, so that neither it nor an earlier file is lost."""

import filecmp
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from onesuit.errors import FileError
from onesuit.files.storage import home, reporting, unused


class Saved(NamedTuple):
    path: Path
    note: str = ""  # What the user should be told besides.


def save_keeping(path: Path, write: Callable[[Path], None], keep: bool = True) -> Saved:
    """Call `write` on `path`, or on a free name if that fails, as when Excel holds it open.

    With `keep`, what the file held before stays beside it, as name-earlier.
    """
    try:
        if keep and path.is_file():
            return _replace(path, write)
        write(path)
        return Saved(path)
    except FileError as refusal:
        for other in (unused(path), unused(home() / path.name)):
            try:
                write(other)
            except FileError:
                continue
            return Saved(other, f"{refusal} Is it open in another program? Saved {other} instead.")
        raise


def _replace(path: Path, write: Callable[[Path], None]) -> Saved:
    earlier = unused(path.with_stem(f"{path.stem}-earlier"))
    try:
        with reporting("write", path):
            shutil.copy(path, earlier)
        write(path)
    except FileError:
        earlier.unlink(missing_ok=True)
        raise
    if filecmp.cmp(path, earlier, shallow=False):
        earlier.unlink()
        return Saved(path)
    return Saved(path, f"What {path} held before is kept as {earlier}.")
