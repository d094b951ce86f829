import sys
from pathlib import Path

import pytest

from onesuit import FileError
from onesuit.files import storage
from onesuit.files.storage import read_text, write_whole

PATH = Path("game.txt")


@pytest.fixture
def hold(monkeypatch):
    """Make one of Path's methods fail so many times, as it does while a scanner has the file."""
    monkeypatch.setattr(storage.time, "sleep", lambda _: None)

    def hold(method, times):
        real, failures = getattr(Path, method), iter(range(times))

        def held(*arguments, **options):
            if next(failures, None) is not None:
                raise PermissionError(13, "Access is denied")
            return real(*arguments, **options)

        monkeypatch.setattr(Path, method, held)

    return hold


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_for_a_moment_is_written(hold, method):
    hold(method, 3)
    write_whole(PATH, "new")
    assert (PATH.read_text(), list(Path().iterdir())) == ("new", [PATH])


def test_a_file_that_is_held_for_a_moment_is_read(hold):
    PATH.write_text("old")
    hold("open", 3)
    assert read_text(PATH, 100) == "old"


def test_a_file_that_stays_held_is_named_and_kept(hold):
    PATH.write_text("old")
    hold("replace", 1000)
    with pytest.raises(FileError, match=r"Cannot write game\.txt: Access is denied"):
        write_whole(PATH, "new")
    assert (PATH.read_text(), list(Path().iterdir())) == ("old", [PATH])


def test_a_file_that_stays_held_is_waited_for_once(hold, monkeypatch):
    hold("replace", 1000)
    waits = []
    for _ in range(2):
        waits.append([])
        monkeypatch.setattr(storage.time, "sleep", waits[-1].append)
        with pytest.raises(FileError):
            write_whole(PATH, "new")
    assert [round(sum(pauses)) for pauses in waits] == [1, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there.")
def test_a_redirected_home_is_named_where_it_really_is(tmp_path, monkeypatch):
    (tmp_path / "private").mkdir()
    (tmp_path / "Local").symlink_to(tmp_path / "private")
    monkeypatch.delenv("ONESUIT_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_: tmp_path / "Local" / "onesuit")
    assert storage.home() == tmp_path.resolve() / "private" / "onesuit"
    assert storage.home().is_dir()
