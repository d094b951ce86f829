"""A game that is kept in a file, which two programs may have open at once."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from onesuit.agents.copies import keep_copy
from onesuit.errors import FileError, OnesuitError
from onesuit.files.storage import read_text, unused
from onesuit.live.game.value import Game
from onesuit.live.history import History
from onesuit.live.storage.game_file import GameFile
from onesuit.live.storage.game_text import Stored, stored_in, text_of
from onesuit.live.storage.saved import new_path
from onesuit.live.storage.saved_game import MAX_BYTES, Setup, parse_game

_REQUESTS_KEPT = 20


class StaleError(OnesuitError):
    """The user acted on a screen that another window has since outdated."""


def with_agent_kept(setup: Setup) -> Setup:
    """A set-up that knows its agent's file by content, if it did not yet."""
    return replace(setup, agent_digest=setup.agent_digest or keep_copy(setup.agent))


class KeptGame:
    def __init__(self, path: Path, stored: Stored) -> None:
        self.file = GameFile(path)
        self.stored = stored
        self.unsaved = ""  # Why the last save failed.

    @classmethod
    def begin(cls, game: Game, path: Path | None = None) -> "KeptGame":
        game = replace(game, setup=with_agent_kept(game.setup))
        kept = cls(path or new_path("games"), Stored(History(game)))
        kept._save()
        return kept

    @classmethod
    def open(cls, path: Path, setup: Setup) -> "KeptGame":
        """A saved game. A bare transcript is left as it is, and copied into a new game."""
        text = read_text(path, MAX_BYTES)
        if (stored := stored_in(path, text)) is None:
            return cls.begin(Game(setup, tuple(parse_game(path, text).tokens)).long_enough())
        kept = cls(path, stored)
        kept.file.accept(text)
        return kept

    @property
    def game(self) -> Game:
        return self.stored.history.game

    def change(self, step: Callable[[History], History], request: str = "") -> None:
        """If `step` raises, nothing has changed."""
        with self.file.locked():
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
