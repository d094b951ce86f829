"""Where files live, and how they are read and written without ever being half there or lost."""

import contextlib
import filecmp
import itertools
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from onesuit.errors import FileError

HOME_VARIABLE = "ONESUIT_HOME"

Result = TypeVar("Result")

_IN_A_BROWSER = sys.platform == "emscripten"
_LOCK_SECONDS = 3
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # Seconds between tries.
_given_up_on: set[tuple[str, Path]] = set()


def home() -> Path:
    """The folder for saved games, cached learners and the quiz's memory."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen)
    import platformdirs  # The site names its folder, and so goes without this.

    folder = platformdirs.user_data_path("onesuit", False)
    # The Microsoft Store's Python is given a private copy, which shows only once the folder exists.
    with contextlib.suppress(OSError):  # Saving then says what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs from changing the file meanwhile."""
    with contextlib.ExitStack() as stack:
        if not _IN_A_BROWSER:  # There each tab has its own copy, and the store spots a clash.
            from filelock import FileLock, Timeout

            try:
                stack.enter_context(FileLock(lock_of(path), _LOCK_SECONDS))
            except Timeout:
                raise FileError(f"Another program is holding {path}. Try again.") from None
            except (OSError, NotImplementedError):
                pass  # Where no lock can be made, saving says what is wrong.
        yield


def lock_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


@contextlib.contextmanager
def reporting(verb: str, path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `FileError` that names the path."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot {verb} {path}: {error.strerror or error}.") from error


def _with_retries(verb: str, path: Path, action: Callable[[], Result]) -> Result:
    """Retry for a second. On Windows, a virus scanner holds each new file for a moment.

    A file that stays held is not waited for again, or each key at the table would take a second.
    """
    attempt = verb, path.absolute()
    for pause in () if attempt in _given_up_on else _PAUSES:
        try:
            return action()
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
            raise
        except OSError:
            time.sleep(pause)
    _given_up_on.add(attempt)
    result = action()
    _given_up_on.discard(attempt)
    return result


def read_bytes(path: Path, limit: int) -> bytes:
    too_large = FileError(f"{path} is too large. The limit is {limit // 10**6:,} MB.")
    with reporting("read", path), _with_retries("read", path, lambda: path.open("rb")) as file:
        if (size := os.fstat(file.fileno()).st_size) > limit:
            raise too_large
        content = file.read(-1 if size else limit + 1)  # A pipe has no size.
    if len(content) > limit:
        raise too_large
    return content


def read_text(path: Path, limit: int) -> str:
    text = read_bytes(path, limit).decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise FileError(f"{path} is not UTF-8 text. Save it again as UTF-8 text or as CSV UTF-8.")
    return text


def write_whole(path: Path, content: str | bytes, private: bool = False) -> None:
    """Write beside `path` and then rename, so a crash leaves the old file or the new one."""
    with _draft_of(path) as draft:
        draft.touch(0o600 if private else 0o666)
        with _with_retries("draft", path, lambda: draft.open("wb")) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        _with_retries("replace", path, lambda: draft.replace(path))


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, before long work and not after it."""
    with _draft_of(path) as draft:
        draft.write_bytes(b"\n")


def unused(path: Path) -> Path:
    """`path`, or else the first of name-2, name-3 and so on that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not free.exists())


@contextlib.contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    with reporting("write", path):
        if path.exists() and not path.is_file():
            raise FileError(f"Cannot write {path}: it is a folder or a device, not a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            yield draft
        finally:
            with contextlib.suppress(OSError):  # It must not hide why the write failed.
                draft.unlink()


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
