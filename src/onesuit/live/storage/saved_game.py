"""A game that is saved in a file, which two programs may have open at once."""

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
from onesuit.live.parsing import MAX_BYTES, parse_game
from onesuit.live.storage.catalogue import new_path
from onesuit.live.storage.game_format import Stored, stored_in, text_of

_MOST_REQUESTS = 20


class StaleError(OnesuitError):
    """The user acted on a screen that another window has since outdated."""


def with_agent_copied(setup: Setup) -> Setup:
    """A set-up that knows its agent's file by content, if it did not yet."""
    return replace(setup, agent_digest=setup.agent_digest or keep_copy(setup.agent))


class SavedGame:
    """A game with its history, which every change saves."""

    def __init__(self, path: Path, stored: Stored, text: str | None = None) -> None:
        self.path = path
        self.stored = stored
        self.unsaved = ""  # Why the last save failed.
        self._text = text  # The file as this program last read or wrote it.
        self._unreadable = ""  # Why it could not be opened just now.

    @classmethod
    def begin(cls, game: Game, path: Path | None = None) -> "SavedGame":
        game = replace(game, setup=with_agent_copied(game.setup))
        saved = cls(path or new_path("games"), Stored(History(game)))
        saved._save()
        return saved

    @classmethod
    def open(cls, path: Path, setup: Setup) -> "SavedGame":
        """Open a saved game. A bare transcript is left as it is, and copied into a new game."""
        text = read_text(path, MAX_BYTES)
        if stored := stored_in(path, text):
            return cls(path, stored, text)
        return cls.begin(Game(setup, tuple(parse_game(path, text).tokens)).with_enough_rounds())

    @property
    def game(self) -> Game:
        return self.stored.history.game

    def change(self, step: Callable[[History], History], request: str = "") -> None:
        """Take one step and save the game. If `step` raises, nothing has changed."""
        with locked(self.path):
            if self.refresh():
                raise StaleError("The game changed in another window. Check it, then key again.")
            history, revision, requests, notes = self.stored
            if request:
                requests = (*requests, request)[-_MOST_REQUESTS:]
            self.stored = Stored(step(history), revision + 1, requests, notes)
            self._save()

    def refresh(self) -> bool:
        """Take up what another program saved, and return whether there was anything."""
        self._unreadable = ""
        if not os.path.isfile(self.path):  # noqa: PTH113 - unlike Path.is_file, it never raises.
            return False  # It is new, or was moved away. The next save makes it.
        try:
            if (text := read_text(self.path, MAX_BYTES)) == self._text:
                return False
            stored = stored_in(self.path, text)
        except FileError as error:
            if isinstance(error.__cause__, OSError):  # Another program holds it for now.
                self._unreadable = str(error)
                return False
            stored = None
        if stored is None or (self.unsaved and self.game.keys):
            # Neither that file nor this game may be lost, so they part.
            self.path = unused(self.path)
            self._save()
            return False
        self._text = text
        # An edit by hand leaves the revision as it was, and a page must still notice it.
        self.stored = stored._replace(revision=max(stored.revision, self.stored.revision + 1))
        return True

    def delete(self) -> None:
        self.path.unlink()
        lock_of(self.path).unlink(missing_ok=True)

    def _save(self) -> None:
        """Write the file. A failure does not stop the game: it is shown, and each key retries."""
        try:
            if self._unreadable:  # It may hold another window's keys.
                raise FileError(self._unreadable)
            text = text_of(self.stored)
            write_whole(self.path, text)
            self._text = text
            self.unsaved = ""
        except FileError as error:
            self.unsaved = f"NOT SAVED. {error}"
