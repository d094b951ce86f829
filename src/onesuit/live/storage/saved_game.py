"""A game that is kept in a file, which two programs may have open at once."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from onesuit.agents.copies import keep_copy
from onesuit.errors import FileError, OnesuitError
from onesuit.files.storage import lock_of, locked, read_text, unused, write_whole
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.live.storage.catalogue import new_path
from onesuit.live.storage.game_format import Stored, stored_in, text_of
from onesuit.live.storage.parsing import MAX_BYTES, parse_game

_REQUESTS_KEPT = 20


class StaleError(OnesuitError):
    """The user acted on a screen that another window has since outdated."""


def with_agent_copied(setup: Setup) -> Setup:
    """A set-up that knows its agent's file by content, if it did not yet."""
    return replace(setup, agent_digest=setup.agent_digest or keep_copy(setup.agent))


class GameFile:
    """A saved game's file, and what this program last knew it to hold."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known: str | None = None  # The text as this program last read or wrote it.
        self._unreadable = ""  # Why it could not be opened just now.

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


class SavedGame:
    """A game with its history, which every change saves."""

    def __init__(self, path: Path, stored: Stored) -> None:
        self.file = GameFile(path)
        self.stored = stored
        self.unsaved = ""  # Why the last save failed.

    @classmethod
    def begin(cls, game: Game, path: Path | None = None) -> "SavedGame":
        game = replace(game, setup=with_agent_copied(game.setup))
        saved = cls(path or new_path("games"), Stored(History(game)))
        saved._save()
        return saved

    @classmethod
    def open(cls, path: Path, setup: Setup) -> "SavedGame":
        """A saved game. A bare transcript is left as it is, and copied into a new game."""
        text = read_text(path, MAX_BYTES)
        if (stored := stored_in(path, text)) is None:
            return cls.begin(Game(setup, tuple(parse_game(path, text).tokens)).with_enough_rounds())
        saved = cls(path, stored)
        saved.file.accept(text)
        return saved

    @property
    def game(self) -> Game:
        return self.stored.history.game

    def change(self, step: Callable[[History], History], request: str = "") -> None:
        """If `step` raises, nothing has changed."""
        with locked(self.file.path):
            if self.refresh():
                raise StaleError("The game changed in another window. Check it, then key again.")
            history, revision, requests, notes = self.stored
            if request:
                requests = (*requests, request)[-_REQUESTS_KEPT:]
            self.stored = Stored(step(history), revision + 1, requests, notes)
            self._save()

    def refresh(self) -> bool:
        """Take up what another program saved. Returns whether there was anything."""
        try:
            if (text := self.file.read_if_changed()) is None:
                return False
            stored = stored_in(self.file.path, text)
        except FileError:
            text = ""
            stored = None
        if stored is None or (self.unsaved and self.game.keys):
            # Neither that file nor this game may be lost, so they part.
            self.file = GameFile(unused(self.file.path))
            self._save()
            return False
        self.file.accept(text)
        # An edit by hand leaves the revision as it was, and a page must still notice it.
        self.stored = stored._replace(revision=max(stored.revision, self.stored.revision + 1))
        return True

    def _save(self) -> None:
        """A failure does not stop the game. It is shown, and each key tries again."""
        try:
            self.file.write(text_of(self.stored))
            self.unsaved = ""
        except FileError as error:
            self.unsaved = f"NOT SAVED. {error}"
