"""A saved game's file, which two programs may have open at once."""

import contextlib
import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from onesuit.errors import FileError
from onesuit.files.storage import home, read_text, unused, write_whole
from onesuit.table.log import Log
from onesuit.table.saved_game import MAX_BYTES, parse_game

_LOCK_SECONDS = 3


class GameFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock_path = path.with_name(f".{path.name}.lock")
        self._known: str | None = None  # The text as this program last read or wrote it.

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self._lock_path, _LOCK_SECONDS))
            except Timeout:
                raise FileError(f"Another program is holding {self.path}. Try again.") from None
            except (OSError, NotImplementedError):
                pass  # Where no lock can be made, saving says what is wrong.
            yield

    def read_if_changed(self) -> str | None:
        if not os.path.isfile(self.path):  # noqa: PTH113 - unlike Path.is_file, it never raises.
            return None  # It is new, or was moved away. The next save makes it.
        text = read_text(self.path, MAX_BYTES)
        return None if text == self._known else text

    def accept(self, text: str) -> None:
        self._known = text

    def write(self, text: str) -> None:
        write_whole(self.path, text)
        self._known = text

    def delete(self) -> None:
        self.path.unlink()
        self._lock_path.unlink(missing_ok=True)


def games_folder() -> Path:
    return home() / "games"


def new_game_path(folder: Path) -> Path:
    """The process's number keeps two programs apart that start in the same second."""
    return unused(folder / f"game-{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}.txt")


def saved_games() -> list[Path]:
    """The latest first."""
    try:
        return sorted(games_folder().glob("*.txt"), key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


class Progress(NamedTuple):
    played: int
    rounds: int
    seat: int


def progress_of(path: Path) -> Progress | None:
    """How far a saved game got. None if it has no cards, or cannot be read."""
    try:
        game = parse_game(path, read_text(path, MAX_BYTES))
    except FileError:
        return None
    if game.setup is None or not game.tokens:
        return None
    log = Log(game.setup.rules)
    log.take_while_possible(game.tokens)
    return Progress(log.state.rounds_played, game.setup.rounds, game.setup.seat)
