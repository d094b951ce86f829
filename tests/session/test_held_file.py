"""A saved game that another program holds, as virus scanners do on Windows."""

from pathlib import Path

import pytest

from onesuit.files import storage
from onesuit.session.session import Session
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import parse_token

PATH = Path("game.txt")


def key_while_held(session, card, method, times):
    real, failures = getattr(Path, method), iter(range(times))

    def held(path, *arguments, **options):
        if PATH in (path, *arguments) and next(failures, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(path, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storage.time, "sleep", lambda _: None)
        patch.setattr(Path, method, held)
        session.key(parse_token(card))


def saved_games():
    return {path.name: path.read_text().splitlines()[-1] for path in Path().glob("game*")}


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_moment_goes_unnoticed(method):
    session = Session.begin(Setup(), PATH)
    key_while_held(session, "2", method, 2)
    assert (session.unsaved, saved_games()) == ("", {"game.txt": "2"})


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_long_hold_is_shown_and_the_next_key_saves_the_same_file(method):
    session = Session.begin(Setup(), PATH)
    key_while_held(session, "2", method, 1000)
    assert session.unsaved.startswith("NOT SAVED")
    session.key(parse_token("3"))
    assert (session.unsaved, saved_games()) == ("", {"game.txt": "2 3"})


def test_another_windows_keys_are_not_overwritten_unread():
    session = Session.begin(Setup(), PATH)
    Session.open(PATH, Setup()).key(parse_token("9"))
    key_while_held(session, "2", "open", 1000)
    session.key(parse_token("3"))
    assert saved_games() == {"game.txt": "9", "game-2.txt": "2 3"}
