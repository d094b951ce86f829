"""A saved game's file, which two programs may have open at once."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from onesuit.errors import FileError
from onesuit.files.storage import lock_of, locked, read_text, write_whole
from onesuit.live.storage.saved_game import MAX_BYTES


class GameFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known: str | None = None  # The text as this program last read or wrote it.
        self._unreadable = ""  # Why it could not be opened just now.

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.path)

    def read_if_changed(self) -> str | None:
        """A file that another program holds counts as unchanged, until it can be read."""
        self._unreadable = ""
        if not os.path.isfile(self.path):  # noqa: PTH113 - unlike Path.is_file, it never raises.
            return None  # It is new, or was moved away. The next save makes it.
        try:
            text = read_text(self.path, MAX_BYTES)
        except FileError as error:
            if not isinstance(error.__cause__, OSError):
                raise  # It was read, and is no game.
            self._unreadable = str(error)
            return None
        return None if text == self._known else text

    def accept(self, text: str) -> None:
        self._known = text

    def write(self, text: str) -> None:
        if self._unreadable:  # It may hold another window's keys.
            raise FileError(self._unreadable)
        write_whole(self.path, text)
        self._known = text

    def delete(self) -> None:
        self.path.unlink()
        lock_of(self.path).unlink(missing_ok=True)
