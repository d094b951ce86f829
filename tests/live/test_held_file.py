"""A saved game that another program holds, as virus scanners do on Windows."""

from pathlib import Path

import pytest

from onesuit.files import storage
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.storage.saved_game import SavedGame
from tests.support.live_table import key, live, restarted

PATH = Path("game.txt")


def key_while_held(table, card, method, times):
    real, failures = getattr(Path, method), iter(range(times))

    def held(path, *arguments, **options):
        if PATH in (path, *arguments) and next(failures, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(path, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storage.time, "sleep", lambda _: None)
        patch.setattr(Path, method, held)
        key(table, card)


def saved_games():
    return {path.name: path.read_text().splitlines()[-1] for path in Path().glob("game*")}


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_moment_goes_unnoticed(method):
    table = live(SavedGame.begin(Game(Setup()), PATH))
    key_while_held(table, "2", method, 2)
    assert (table.saved.unsaved, saved_games()) == ("", {"game.txt": "2"})


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_long_hold_is_shown_and_the_next_key_saves_the_same_file(method):
    table = live(SavedGame.begin(Game(Setup()), PATH))
    key_while_held(table, "2", method, 1000)
    assert table.saved.unsaved.startswith("NOT SAVED")
    key(table, "3")
    assert (table.saved.unsaved, saved_games()) == ("", {"game.txt": "2 3"})


def test_another_windows_keys_are_not_overwritten_unread():
    table = live(SavedGame.begin(Game(Setup()), PATH))
    key(restarted(table), "9")
    key_while_held(table, "2", "open", 1000)
    key(table, "3")
    assert saved_games() == {"game.txt": "9", "game-2.txt": "2 3"}
